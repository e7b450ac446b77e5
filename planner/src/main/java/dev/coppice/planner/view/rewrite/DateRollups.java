package dev.coppice.planner.view.rewrite;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.storage.core.type.TypeKind;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Rolls dates up: derives, say, a date's year from a stored {@code TRUNC(day, 'MM')}. */
record DateRollups(FunctionLibrary functions) {
  /** A call or a cast that has one value for all the times of a period. */
  private record TimeFunction(Expression time, FunctionLibrary.Granularity granularity) {}

  /** The expression in terms of a key that cuts its time down, if that loses nothing it needs. */
  Optional<Expression> through(Expression key, Variable stored, Expression wanted) {
    TimeFunction truncation =
        timeFunctionOf(key).filter(each -> each.granularity.truncates()).orElse(null);
    if (truncation == null) {
      return Optional.empty();
    }
    boolean follows =
        wanted instanceof Comparison comparison
            ? divides(comparison, key, truncation.time)
                || divides(comparison.mirrored(), key, truncation.time)
            : timeFunctionOf(wanted)
                .filter(each -> each.time.equals(truncation.time))
                .filter(
                    each ->
                        each.granularity.period().compareTo(truncation.granularity.period()) >= 0)
                .isPresent();
    Expression start =
        wanted instanceof Comparison ? stored : Expressions.as(stored, truncation.time.type());
    return follows ? Optional.of(replaced(wanted, truncation.time, start)) : Optional.empty();
  }

  /** Whether a comparison with a literal cuts time where a period begins. */
  private boolean divides(Comparison comparison, Expression key, Expression time) {
    if (!comparison.left().equals(time)
        || !(comparison.right() instanceof Literal limit)
        || !limit.type().isDatetime()) {
      return false;
    }
    Expression firstAbove =
        switch (comparison.operator()) {
          case GREATER_OR_EQUAL, LESS -> limit;
          case GREATER, LESS_OR_EQUAL ->
              time.type().kind() == TypeKind.DATE && limit.value() instanceof LocalDate day
                  ? Literal.of(day.plusDays(1))
                  : null;
          default -> null;
        };
    if (firstAbove == null) {
      return false;
    }
    Expression start = replaced(key, time, Expressions.as(firstAbove, time.type()));
    return new FoldConstants(functions)
        .fold(Comparison.equal(start, firstAbove))
        .equals(Literal.TRUE);
  }

  private static Expression replaced(Expression node, Expression time, Expression other) {
    return node.mapOperands(each -> each.equals(time) ? other : each);
  }

  private Optional<TimeFunction> timeFunctionOf(Expression node) {
    List<Expression> times =
        node.operands().stream().filter(each -> !(each instanceof Literal)).toList();
    if (times.size() != 1 || !times.get(0).type().isDatetime()) {
      return Optional.empty();
    }
    Expression time = times.get(0);
    if (node instanceof Cast cast && cast.type().kind() == TypeKind.DATE && cast.column() == null) {
      return Optional.of(
          new TimeFunction(time, new FunctionLibrary.Granularity(CalendarPeriod.DAY, true)));
    }
    return node instanceof Call call && call.operands().size() <= 2
        ? functions.granularity(call).map(granularity -> new TimeFunction(time, granularity))
        : Optional.empty();
  }
}
