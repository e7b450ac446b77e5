package dev.coppice.planner.typing;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A way of combining operands in SQL. Equal forms mean the same. */
public sealed interface Form {
  /**
   * The expression that this form makes of these operands.
   *
   * @throws CoppiceException if their types do not suit it
   */
  Expression apply(Typing typing, List<Expression> operands);

  /** A scalar function or an operator of the library. */
  record Library(String function) implements Form {
    @Override
    public Expression apply(Typing typing, List<Expression> operands) {
      return typing.call(function, operands);
    }
  }

  /** A comparison. */
  record Compare(Comparison.Operator operator) implements Form {
    @Override
    public Expression apply(Typing typing, List<Expression> operands) {
      return typing.compare(operator, operands.get(0), operands.get(1));
    }
  }

  /** An explicit CAST. */
  record CastTo(DataType type) implements Form {
    @Override
    public Expression apply(Typing typing, List<Expression> operands) {
      return typing.cast(operands.get(0), type);
    }
  }

  /** Storing a value in a column. */
  record Assign(String table, Column column) implements Form {
    @Override
    public Expression apply(Typing typing, List<Expression> operands) {
      return typing.assign(operands.get(0), table, column, Map.of());
    }
  }

  /** The forms that have syntax of their own. */
  enum Syntax implements Form {
    /** The operand of WHERE, ON, HAVING or FILTER. */
    CONDITION,
    AND,
    OR,
    NOT,
    IS_NULL,
    BETWEEN,
    IN_LIST,
    /** Conditions and results in turn, then the ELSE. */
    SEARCHED_CASE,
    /** The subject, values and results in turn, then the ELSE. */
    SIMPLE_CASE,
    COALESCE,
    NULLIF;

    @Override
    public Expression apply(Typing typing, List<Expression> operands) {
      Expression first = operands.get(0);
      return switch (this) {
        case CONDITION -> typing.condition(first);
        case AND -> Logical.and(operands.stream().map(typing::condition).toList());
        case OR -> Logical.or(operands.stream().map(typing::condition).toList());
        case NOT -> new Not(typing.condition(first));
        case IS_NULL -> new IsNull(first);
        case BETWEEN ->
            Logical.and(
                List.of(
                    typing.compare(Comparison.Operator.GREATER_OR_EQUAL, first, operands.get(1)),
                    typing.compare(Comparison.Operator.LESS_OR_EQUAL, first, operands.get(2))));
        case IN_LIST -> {
          List<Expression> mixed = typing.mix(operands).operands();
          yield new InList(mixed.get(0), mixed.subList(1, mixed.size()));
        }
        case SEARCHED_CASE -> caseOf(typing, operands, typing::condition);
        case SIMPLE_CASE ->
            caseOf(
                typing,
                operands.subList(1, operands.size()),
                value -> typing.compare(Comparison.Operator.EQUAL, first, value));
        case COALESCE -> coalesce(typing.mix(operands));
        case NULLIF -> {
          Expression equal = typing.compare(Comparison.Operator.EQUAL, first, operands.get(1));
          yield new Case(List.of(new Case.When(equal, Literal.of(null))), first, first.type());
        }
      };
    }

    private static Case caseOf(
        Typing typing, List<Expression> parts, UnaryOperator<Expression> toCondition) {
      int count = parts.size() / 2;
      List<Expression> results = new ArrayList<>();
      IntStream.range(0, count).forEach(branch -> results.add(parts.get(2 * branch + 1)));
      results.add(parts.get(parts.size() - 1));
      Typing.Mixed mixed = typing.mix(results);
      List<Case.When> branches = new ArrayList<>();
      for (int branch = 0; branch < count; branch++) {
        Expression condition = toCondition.apply(parts.get(2 * branch));
        branches.add(new Case.When(condition, mixed.operands().get(branch)));
      }
      return new Case(branches, mixed.operands().get(count), mixed.type());
    }

    private static Expression coalesce(Typing.Mixed mixed) {
      int last = mixed.operands().size() - 1;
      List<Case.When> branches =
          mixed.operands().subList(0, last).stream()
              .map(each -> new Case.When(new Not(new IsNull(each)), each))
              .toList();
      Expression otherwise = mixed.operands().get(last);
      return branches.isEmpty() ? otherwise : new Case(branches, otherwise, mixed.type());
    }
  }
}
