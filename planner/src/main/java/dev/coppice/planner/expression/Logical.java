package dev.coppice.planner.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * AND or OR of two or more terms. A term is evaluated only for rows that those before left open.
 */
public record Logical(Connective connective, List<Expression> operands)
    implements Expression.Condition {
  /** AND or OR. */
  public enum Connective {
    AND,
    OR
  }

  /** The flat conjunction of the terms; TRUE if there are none. */
  public static Expression and(List<Expression> terms) {
    return of(Connective.AND, terms, Literal.TRUE);
  }

  public static Expression and(Expression first, Expression second) {
    return and(List.of(first, second));
  }

  /** The flat disjunction of the terms; FALSE if there are none. */
  public static Expression or(List<Expression> terms) {
    return of(Connective.OR, terms, Literal.FALSE);
  }

  public static Expression or(Expression first, Expression second) {
    return or(List.of(first, second));
  }

  /** The terms that must all hold; none for TRUE. */
  public static List<Expression> conjuncts(Expression condition) {
    return flat(Connective.AND, List.of(condition), Literal.TRUE);
  }

  /** The terms of which one must hold; none for FALSE. */
  public static List<Expression> disjuncts(Expression condition) {
    return flat(Connective.OR, List.of(condition), Literal.FALSE);
  }

  private static Expression of(Connective connective, List<Expression> terms, Literal identity) {
    List<Expression> flat = flat(connective, terms, identity);
    return flat.isEmpty()
        ? identity
        : flat.size() == 1 ? flat.get(0) : new Logical(connective, flat);
  }

  private static List<Expression> flat(
      Connective connective, List<Expression> terms, Literal identity) {
    if (terms.size() == 1
        && !(terms.get(0) instanceof Logical || terms.get(0) instanceof Literal)) {
      return List.of(terms.get(0));
    }
    List<Expression> flat = new ArrayList<>();
    addFlat(connective, terms, identity, flat);
    return List.copyOf(flat);
  }

  private static void addFlat(
      Connective connective, List<Expression> terms, Literal identity, List<Expression> flat) {
    for (Expression term : terms) {
      if (term instanceof Logical logical && logical.connective == connective) {
        addFlat(connective, logical.operands, identity, flat);
      } else if (!(term instanceof Literal && term.equals(identity))) {
        flat.add(term);
      }
    }
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Logical(connective, operands);
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitLogical(this);
  }
}
