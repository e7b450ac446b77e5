package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.function.Function;

/**
 * A partial aggregate: one whose result for some rows follows from its results for parts of them.
 * This is the one place that splits a call into partial and final steps, for aggregates that are
 * pushed below joins and for materialized views. A FILTER is a CASE in its argument, and {@code
 * COUNT(*)} counts TRUE.
 */
public record PartialAggregate(ResolvedFunction function, Expression argument) {
  public static final PartialAggregate ROWS =
      new PartialAggregate(StandardFunction.COUNT, Literal.TRUE);

  /** Whether the call needs each different row of its arguments, and those only once. */
  public static boolean needsValues(AggregateCall call) {
    return (call.distinct() || call.function().is(FunctionTrait.IGNORES_DUPLICATES))
        && !isIdempotent(call.function());
  }

  /**
   * What a call is put together from: itself, or a sum and a count. None if it cannot be.
   *
   * @param valueOf gives the expression that computes a column
   */
  public static List<PartialAggregate> partsOf(
      AggregateCall call, Function<Variable, Expression> valueOf) {
    if (call.arguments().size() > 1 || !call.order().isEmpty()) {
      return List.of();
    }
    ResolvedFunction function = call.function();
    Expression argument =
        call.arguments().isEmpty() ? Literal.TRUE : valueOf.apply(call.arguments().get(0));
    if (function == StandardFunction.COUNT_IF) {
      function = StandardFunction.COUNT;
      argument = onlyWhere(argument, Literal.TRUE);
    }
    if (call.filter() != null) {
      argument = onlyWhere(valueOf.apply(call.filter()), argument);
    }
    if (function == StandardFunction.AVG) {
      return List.of(summing(argument), counting(argument));
    } else if (function == StandardFunction.SUM) {
      return List.of(summing(argument));
    } else if (function == StandardFunction.COUNT) {
      return List.of(counting(argument));
    }
    return function.is(FunctionTrait.SELF_COMBINING)
        ? List.of(new PartialAggregate(function, argument))
        : List.of();
  }

  public static PartialAggregate summing(Expression argument) {
    boolean isExact = argument.type().isExactNumber() || argument.type().kind() == TypeKind.NULL;
    return new PartialAggregate(
        isExact ? StandardFunction.SUM : StandardFunction.PARTIAL_SUM, argument);
  }

  public static PartialAggregate counting(Expression argument) {
    return argument instanceof Literal literal && literal.value() != null
        ? ROWS
        : new PartialAggregate(StandardFunction.COUNT, argument);
  }

  private static Expression onlyWhere(Expression condition, Expression value) {
    return Case.of(condition, value, new Literal(null, DataType.NULL), value.type());
  }

  /** A call's result, from the combined results of its parts. */
  public static Expression resultOf(AggregateCall call, List<Variable> parts) {
    DataType type = call.output().type();
    if (call.function() == StandardFunction.AVG) {
      // Where the count is zero the sum is NULL, so the division never fails on that.
      Expression count =
          Expressions.as(parts.get(1), type.isExactNumber() ? DataType.BIGINT : type);
      return new Call(StandardFunction.DIVIDE, List.of(parts.get(0), count), type);
    }
    Expression result = Expressions.as(parts.get(0), type);
    return call.function().is(FunctionTrait.ZERO_FOR_NO_ROWS)
        ? orElse(result, new Literal(0L, type))
        : result;
  }

  public static Expression orElse(Expression value, Expression fallback) {
    return Case.of(new IsNull(value), fallback, value, value.type());
  }

  /** The aggregate that combines its partial results. */
  public ResolvedFunction combiner() {
    if (isCount()) {
      return StandardFunction.SUM;
    }
    return function == StandardFunction.PARTIAL_SUM ? StandardFunction.TOTAL_SUM : function;
  }

  public boolean isCount() {
    return function == StandardFunction.COUNT;
  }

  public boolean isSum() {
    return isExactSum() || function == StandardFunction.PARTIAL_SUM;
  }

  public boolean isExactSum() {
    return function == StandardFunction.SUM;
  }

  /** Whether the result for any number of rows that have one value is that value. */
  public static boolean isIdempotent(ResolvedFunction function) {
    return function.is(FunctionTrait.IGNORES_DUPLICATES)
        && function.is(FunctionTrait.SELF_COMBINING);
  }

  public PartialAggregate over(Expression other) {
    return isCount() ? counting(other) : new PartialAggregate(function, other);
  }

  public DataType type(FunctionLibrary functions) {
    return functions.resultType(
        function, List.of(new FunctionLibrary.Argument(argument.type(), null)));
  }
}
