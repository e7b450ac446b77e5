package dev.coppice.planner.optimize.predicate;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.stream.Stream;

/**
 * Solves a condition on the difference of a join's two sides for one of them, which gives the join
 * a key or a bound to search by. What it derives is implied, and the original stays.
 *
 * <pre>
 * a.id - b.id = 1            implies    a.id = b.id + 1
 * ABS(a.day - b.day) &lt; 7     implies    a.day &lt; b.day + 7 AND a.day &gt; b.day - 7
 * </pre>
 */
record SolveDifferences(Join join, FunctionLibrary functions) {
  /** The terms that a conjunct implies, which never fail. */
  List<Expression> impliedBy(Expression term) {
    if (!(Lenient.conditionOf(term) instanceof Comparison written)
        || written.operator() == Operator.NOT_EQUAL
        || written.operator() == Operator.NOT_DISTINCT) {
      return List.of();
    }
    return Stream.of(written, written.mirrored())
        .flatMap(test -> solved(test).stream())
        .map(FailureAnalysis::lenient)
        .toList();
  }

  private List<Comparison> solved(Comparison test) {
    boolean isDistance =
        test.left() instanceof Call call && call.function() == StandardFunction.ABS;
    List<Expression> ends = endsOf(isDistance ? test.left().operands().get(0) : test.left());
    Expression gap = test.right();
    for (int free = 0; free < ends.size(); free++) {
      Expression value = ends.get(free);
      Expression other = ends.get(1 - free);
      if (!areApart(value, other, gap)) {
        continue;
      }
      if (isDistance) {
        return within(test.operator(), value, other, gap);
      } else if (isExact(value, other, gap)) {
        return List.of(
            free == 0
                ? new Comparison(test.operator(), value, call(StandardFunction.PLUS, other, gap))
                : new Comparison(
                    test.operator().mirrored(), value, call(StandardFunction.MINUS, other, gap)));
      }
    }
    return List.of();
  }

  /** The x and the y of {@code x - y}, or nothing. */
  private static List<Expression> endsOf(Expression difference) {
    List<Expression> operands = difference.operands();
    if (!(difference instanceof Call call)) {
      return List.of();
    } else if (call.function() == StandardFunction.MINUS && operands.size() == 2) {
      return operands;
    }
    boolean countsDays =
        (call.function() == StandardFunction.DATEDIFF
                || call.function() == StandardFunction.TIMESTAMPDIFF)
            && operands.get(0) instanceof Literal unit
            && unit.value() instanceof String name
            && name.equalsIgnoreCase(CalendarPeriod.DAY.name());
    return countsDays ? List.of(dateOf(operands.get(2)), dateOf(operands.get(1))) : List.of();
  }

  private static Expression dateOf(Expression time) {
    return time instanceof Cast cast && cast.operand().type().kind() == TypeKind.DATE
        ? cast.operand()
        : time;
  }

  /** Whether one input gives the value, and the other the rest. */
  private boolean areApart(Expression value, Expression other, Expression gap) {
    boolean isLeft = Plans.covers(join.left(), value);
    Plan opposite = isLeft ? join.right() : join.left();
    return !value.isConstant()
        && !other.isConstant()
        && (isLeft || Plans.covers(join.right(), value))
        && Plans.covers(opposite, other)
        && Plans.covers(opposite, gap);
  }

  private List<Comparison> within(
      Operator operator, Expression value, Expression other, Expression gap) {
    if (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) {
      return List.of();
    }
    Expression reach = gap;
    Operator below = operator == Operator.LESS ? operator : Operator.LESS_OR_EQUAL;
    if (isDouble(value) && isDouble(other) && isFinite(gap)) {
      // Twice the distance leaves room for rounding.
      double twice = 2 * ((Number) requireNonNull(((Literal) gap).value())).doubleValue();
      reach = new Literal(twice, DataType.DOUBLE);
      below = Operator.LESS_OR_EQUAL;
    } else if (!isExact(value, other, gap)) {
      return List.of();
    }
    return List.of(
        new Comparison(below.mirrored(), value, call(StandardFunction.MINUS, other, reach)),
        new Comparison(below, value, call(StandardFunction.PLUS, other, reach)));
  }

  private static boolean isDouble(Expression value) {
    return value.type().kind() == TypeKind.DOUBLE;
  }

  private static boolean isFinite(Expression gap) {
    return gap instanceof Literal literal
        && literal.value() instanceof Number number
        && Double.isFinite(2 * number.doubleValue());
  }

  /** Whether they are added and subtracted with no rounding. */
  private static boolean isExact(Expression value, Expression other, Expression gap) {
    return (value.type().kind() == TypeKind.DATE
            && other.type().kind() == TypeKind.DATE
            && gap.type().isInteger())
        || Stream.of(value, other, gap)
            .map(Expression::type)
            .allMatch(type -> type.isInteger() || type.kind() == TypeKind.DECIMAL);
  }

  private Expression call(StandardFunction function, Expression one, Expression other) {
    List<Expression> operands = List.of(one, other);
    List<FunctionLibrary.Argument> arguments =
        operands.stream().map(FunctionLibrary.Argument::of).toList();
    return new Call(function, operands, functions.resultType(function, arguments));
  }
}
