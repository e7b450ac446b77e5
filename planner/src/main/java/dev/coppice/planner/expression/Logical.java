package dev.coppice.planner.expression;

import dev.coppice.storage.type.DataType;
import java.util.List;
import java.util.stream.Stream;

/**
 * AND or OR of two or more terms. A term is evaluated only for rows that those before left open.
 */
public record Logical(Connective connective, List<Expression> operands) implements Expression {
  /** AND or OR. */
  public enum Connective {
    AND,
    OR
  }

  /** The flat conjunction of the terms; TRUE if there are none. */
  public static Expression and(List<Expression> terms) {
    return of(Connective.AND, terms, Literal.TRUE);
  }

  /** The flat disjunction of the terms; FALSE if there are none. */
  public static Expression or(List<Expression> terms) {
    return of(Connective.OR, terms, Literal.FALSE);
  }

  /** The terms that must all hold; none for TRUE. */
  public static List<Expression> conjuncts(Expression condition) {
    return terms(Connective.AND, condition, Literal.TRUE).toList();
  }

  /** The terms of which one must hold; none for FALSE. */
  public static List<Expression> disjuncts(Expression condition) {
    return terms(Connective.OR, condition, Literal.FALSE).toList();
  }

  private static Expression of(Connective connective, List<Expression> terms, Literal identity) {
    List<Expression> flat =
        terms.stream().flatMap(term -> terms(connective, term, identity)).toList();
    return flat.isEmpty()
        ? identity
        : flat.size() == 1 ? flat.get(0) : new Logical(connective, flat);
  }

  private static Stream<Expression> terms(
      Connective connective, Expression condition, Literal identity) {
    if (condition instanceof Logical logical && logical.connective == connective) {
      return logical.operands.stream().flatMap(term -> terms(connective, term, identity));
    }
    return condition.equals(identity) ? Stream.empty() : Stream.of(condition);
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Logical(connective, operands);
  }
}
