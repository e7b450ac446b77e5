package dev.coppice.planner.typing;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Lists;
import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** An operator or a function as it is written, before its operands have types. */
public sealed interface ScalarSyntax {
  /**
   * The typed expression over these operands.
   *
   * @throws CoppiceException if their types do not suit it
   */
  Expression apply(TypeChecker typing, List<Expression> operands);

  /** A scalar function or an operator of the library. */
  record Library(ResolvedFunction function) implements ScalarSyntax {
    @Override
    public Expression apply(TypeChecker typing, List<Expression> operands) {
      return typing.call(function, operands);
    }
  }

  /** Whether a row of so many values compares true with any of the rows after it. */
  record CompareRows(Comparison.Operator operator, int width) implements ScalarSyntax {
    private static final Set<Comparison.Operator> EQUALITIES =
        Set.of(
            Comparison.Operator.EQUAL,
            Comparison.Operator.NOT_DISTINCT,
            Comparison.Operator.NOT_EQUAL);

    @Override
    public Expression apply(TypeChecker typing, List<Expression> operands) {
      if (operands.size() == 2) {
        return typing.compare(operator, operands.get(0), operands.get(1));
      }
      if (width == 1) {
        return OperandSharing.of(
            operands.get(0), value -> withAny(typing, List.of(value), operands));
      }
      List<Expression> row = operands.subList(0, width);
      // An order takes a level for each value, and repeats all but the last.
      if (!EQUALITIES.contains(operator)) {
        ProductLimit.EXPRESSION_DEPTH.check(2L * width);
        PlanningBudget.descend(width);
      }
      Expression test = withAny(typing, row, operands);
      ProductLimit.PLAN_PARTS.check(OperandSharing.sizeOf(test, ProductLimit.PLAN_PARTS.value()));
      return test;
    }

    private Expression withAny(
        TypeChecker typing, List<Expression> row, List<Expression> operands) {
      return Logical.or(
          mapList(
              Lists.partition(operands.subList(width, operands.size()), width),
              other -> compare(typing, row, other)));
    }

    private Expression compare(TypeChecker typing, List<Expression> row, List<Expression> other) {
      List<Comparison> pairs =
          IntStream.range(0, width)
              .mapToObj(at -> typing.compare(operator, row.get(at), other.get(at)))
              .toList();
      return switch (operator) {
        case EQUAL, NOT_DISTINCT -> Logical.and(List.copyOf(pairs));
        case NOT_EQUAL -> Logical.or(List.copyOf(pairs));
        case LESS, LESS_OR_EQUAL -> decided(Comparison.Operator.LESS, pairs);
        case GREATER, GREATER_OR_EQUAL -> decided(Comparison.Operator.GREATER, pairs);
      };
    }

    /** The first values decide, unless they are equal. */
    private static Expression decided(Comparison.Operator strict, List<Comparison> pairs) {
      Comparison first = pairs.get(0);
      if (pairs.size() == 1) {
        return first;
      }
      Expression rest = decided(strict, pairs.subList(1, pairs.size()));
      Expression tie = Comparison.equal(first.left(), first.right());
      return Logical.or(
          new Comparison(strict, first.left(), first.right()), Logical.and(tie, rest));
    }
  }

  /** An edge of a RANGE frame: the sort key, with a distance added or taken away. */
  record Shift(boolean adds) implements ScalarSyntax {
    @Override
    public Expression apply(TypeChecker typing, List<Expression> operands) {
      DataType key = operands.get(0).type();
      Expression edge =
          typing.call(adds ? StandardFunction.PLUS : StandardFunction.MINUS, operands);
      if (!(key.isNumber() || key.isDatetime()) || key.commonWith(edge.type()).isEmpty()) {
        throw new CoppiceException(
            ErrorCode.TYPE_MISMATCH,
            "a RANGE over %s cannot have an offset of type %s"
                .formatted(key, operands.get(1).type()));
      }
      return edge;
    }
  }

  /** An explicit CAST. */
  record CastTo(DataType type) implements ScalarSyntax {
    @Override
    public Expression apply(TypeChecker typing, List<Expression> operands) {
      return typing.cast(operands.get(0), type);
    }
  }

  /** Storing a value in a column. */
  record Assign(String table, Column column) implements ScalarSyntax {
    @Override
    public Expression apply(TypeChecker typing, List<Expression> operands) {
      return typing.assign(operands.get(0), table, column, Map.of());
    }
  }

  /** The expressions that are no plain call: they have their own syntax, or skip operands. */
  enum SpecialForm implements ScalarSyntax {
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
    NULLIF,
    /** As a simple CASE in which NULL matches NULL, and the ELSE may be missing. */
    DECODE,
    NVL2,
    LNNVL,
    /** A subtraction under EXTRACT, where two dates or timestamps give an interval, not days. */
    ELAPSED,
    /** A fraction of the way from one number to another. */
    INTERPOLATE;

    @Override
    public Expression apply(TypeChecker typing, List<Expression> operands) {
      Expression first = operands.get(0);
      List<Expression> rest = operands.subList(1, operands.size());
      boolean repeatsFirst =
          switch (this) {
            case BETWEEN, SIMPLE_CASE, DECODE, NULLIF -> true;
            case IN_LIST -> !allMatch(rest, item -> item.isConstant() && !isChar(item));
            default -> false;
          };
      return repeatsFirst && OperandSharing.isLarge(first)
          ? OperandSharing.of(first, value -> expand(typing, Plans.concat(List.of(value), rest)))
          : expand(typing, operands);
    }

    /**
     * Only the CHARs of a list ignore the trailing blanks of a VARCHAR, so they are tested apart.
     */
    private static Expression inList(TypeChecker typing, Expression value, List<Expression> items) {
      boolean isVarchar = value.type().kind() == TypeKind.VARCHAR;
      List<Expression> tests = new ArrayList<>();
      for (boolean ofChars : List.of(false, true)) {
        List<Expression> part = new ArrayList<>(List.of(value));
        items.stream().filter(item -> ofChars == (isVarchar && isChar(item))).forEach(part::add);
        if (part.size() > 1) {
          List<Expression> unified = typing.comparable(part);
          tests.add(new InList(unified.get(0), unified.subList(1, unified.size())));
        }
      }
      return Logical.or(tests);
    }

    private static boolean isChar(Expression value) {
      return value.type().kind() == TypeKind.CHAR;
    }

    private Expression expand(TypeChecker typing, List<Expression> operands) {
      Expression first = operands.get(0);
      return switch (this) {
        case CONDITION -> typing.condition(first);
        case AND -> Logical.and(mapList(operands, typing::condition));
        case OR -> Logical.or(mapList(operands, typing::condition));
        case NOT -> new Not(typing.condition(first));
        case IS_NULL -> new IsNull(first);
        case BETWEEN ->
            Logical.and(
                typing.compare(Comparison.Operator.GREATER_OR_EQUAL, first, operands.get(1)),
                typing.compare(Comparison.Operator.LESS_OR_EQUAL, first, operands.get(2)));
        case IN_LIST -> inList(typing, first, operands.subList(1, operands.size()));
        case SEARCHED_CASE -> caseOf(typing, operands, typing::condition);
        case SIMPLE_CASE ->
            caseOf(
                typing,
                operands.subList(1, operands.size()),
                value -> typing.compare(Comparison.Operator.EQUAL, first, value));
        case DECODE -> {
          List<Expression> parts = new ArrayList<>(operands.subList(1, operands.size()));
          if (parts.size() % 2 == 0) {
            parts.add(Literal.of(null));
          }
          yield caseOf(typing, parts, value -> matches(typing, first, value));
        }
        case NVL2 -> caseOf(typing, operands, Not::isNull);
        case LNNVL -> new Not(Expressions.same(typing.condition(first), Literal.TRUE));
        case ELAPSED -> elapsed(typing, operands);
        case INTERPOLATE ->
            OperandSharing.of(
                operands.get(1),
                low -> {
                  Expression span =
                      typing.call(StandardFunction.MINUS, List.of(operands.get(2), low));
                  return typing.call(
                      StandardFunction.PLUS,
                      List.of(low, typing.call(StandardFunction.MULTIPLY, List.of(span, first))));
                });
        case COALESCE -> {
          TypeChecker.Unified unified = typing.unify(operands);
          yield coalesce(unified.operands(), unified.type());
        }
        case NULLIF -> {
          Expression equal = typing.compare(Comparison.Operator.EQUAL, first, operands.get(1));
          yield Case.of(equal, Literal.of(null), first, first.type());
        }
      };
    }

    private static Expression elapsed(TypeChecker typing, List<Expression> operands) {
      if (!allMatch(operands, each -> each.type().isDatetime())) {
        return typing.call(StandardFunction.MINUS, operands);
      }
      Expression count =
          typing.call(
              StandardFunction.TIMESTAMPDIFF,
              List.of(Literal.of("MICROSECOND"), operands.get(1), operands.get(0)));
      return typing.call(StandardFunction.MULTIPLY, List.of(Intervals.MICROSECOND, count));
    }

    private static Expression matches(TypeChecker typing, Expression subject, Expression value) {
      boolean isKnown = value instanceof Literal literal && literal.value() != null;
      return typing.compare(
          isKnown ? Comparison.Operator.EQUAL : Comparison.Operator.NOT_DISTINCT, subject, value);
    }

    private static Case caseOf(
        TypeChecker typing, List<Expression> parts, UnaryOperator<Expression> toCondition) {
      int count = parts.size() / 2;
      List<Expression> results = new ArrayList<>();
      IntStream.range(0, count).forEach(branch -> results.add(parts.get(2 * branch + 1)));
      results.add(parts.get(parts.size() - 1));
      TypeChecker.Unified unified = typing.unify(results);
      List<Case.When> branches = new ArrayList<>();
      for (int branch = 0; branch < count; branch++) {
        Expression condition = toCondition.apply(parts.get(2 * branch));
        branches.add(new Case.When(condition, unified.operands().get(branch)));
      }
      return new Case(branches, unified.operands().get(count), unified.type());
    }

    private static Expression coalesce(List<Expression> values, DataType type) {
      Deque<Case.When> branches = new ArrayDeque<>();
      Expression otherwise = values.get(values.size() - 1);
      for (int at = values.size() - 2; at >= 0; at--) {
        Expression value = values.get(at);
        if (OperandSharing.isLarge(value)) {
          Let.Value held = new Let.Value(value.type());
          branches.push(unlessNull(held));
          otherwise = new Let(value, new Case(List.copyOf(branches), otherwise, type));
          branches.clear();
        } else {
          branches.push(unlessNull(value));
        }
      }
      return branches.isEmpty() ? otherwise : new Case(List.copyOf(branches), otherwise, type);
    }

    private static Case.When unlessNull(Expression value) {
      return new Case.When(Not.isNull(value), value);
    }
  }
}
