package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;
import java.util.Set;

/**
 * An aggregate whose result for some rows follows from its results for parts of them. A FILTER is a
 * CASE in its argument, and {@code COUNT(*)} counts TRUE.
 */
public record Measure(String function, Expression argument) {
  public static final Measure ROWS = new Measure("COUNT", Literal.TRUE);

  /** A SUM of doubles that is not yet rounded, as text. A rounded one could not be added to. */
  static final String PARTIAL_SUM = "$PARTIAL_SUM";

  /** It makes no difference to these how often a row comes. */
  private static final Set<String> IDEMPOTENT =
      Set.of("MIN", "MAX", "ANY_VALUE", "BOOL_AND", "EVERY", "BOOL_OR", "BIT_AND", "BIT_OR");

  private static final Set<String> ADDITIVE = Set.of("COUNT", "BIT_XOR");

  /** Whether the call needs each different row of its arguments, and those only once. */
  public static boolean needsValues(AggregateCall call) {
    return (call.distinct() && !IDEMPOTENT.contains(call.function()))
        || call.function().equals("APPROX_COUNT_DISTINCT");
  }

  /** What a call is put together from: itself, or a sum and a count. None if it cannot be. */
  public static List<Measure> partsOf(AggregateCall call, JoinBlock block) {
    if (call.arguments().size() > 1 || !call.order().isEmpty()) {
      return List.of();
    }
    String function = call.function();
    Expression argument =
        call.arguments().isEmpty() ? Literal.TRUE : block.valueOf(call.arguments().get(0));
    if (function.equals("COUNT_IF")) {
      function = "COUNT";
      argument = onlyWhere(argument, Literal.TRUE);
    }
    if (call.filter() != null) {
      argument = onlyWhere(block.valueOf(call.filter()), argument);
    }
    if (function.equals("AVG")) {
      return List.of(summing(argument), counting(argument));
    } else if (function.equals("SUM")) {
      return List.of(summing(argument));
    } else if (function.equals("COUNT")) {
      return List.of(counting(argument));
    }
    return IDEMPOTENT.contains(function) || ADDITIVE.contains(function)
        ? List.of(new Measure(function, argument))
        : List.of();
  }

  public static Measure summing(Expression argument) {
    return new Measure(
        argument.type().isExactNumber() || argument.type().kind() == TypeKind.NULL
            ? "SUM"
            : PARTIAL_SUM,
        argument);
  }

  static Measure counting(Expression argument) {
    return argument instanceof Literal literal && literal.value() != null
        ? ROWS
        : new Measure("COUNT", argument);
  }

  private static Expression onlyWhere(Expression condition, Expression value) {
    return new Case(
        List.of(new Case.When(condition, value)), new Literal(null, DataType.NULL), value.type());
  }

  /** A call's result, from the combined results of its parts. */
  public static Expression resultOf(AggregateCall call, List<Variable> parts) {
    DataType type = call.output().type();
    if (call.function().equals("AVG")) {
      DataType divisor = type.isExactNumber() ? DataType.BIGINT : type;
      return AggregateCalls.average(call, parts.get(0), Expressions.as(parts.get(1), divisor));
    }
    Expression result = Expressions.as(parts.get(0), type);
    return call.function().startsWith("COUNT")
        ? new Case(List.of(new Case.When(new IsNull(result), new Literal(0L, type))), result, type)
        : result;
  }

  /** The function that combines its partial results. */
  public String combiner() {
    return switch (function) {
      case "COUNT" -> "SUM";
      case PARTIAL_SUM -> "$TOTAL_SUM";
      default -> function;
    };
  }

  public boolean isSum() {
    return function.equals("SUM") || function.equals(PARTIAL_SUM);
  }

  public boolean isIdempotent() {
    return IDEMPOTENT.contains(function);
  }

  public Measure over(Expression other) {
    return function.equals("COUNT") ? counting(other) : new Measure(function, other);
  }

  public DataType type(FunctionLibrary functions) {
    return functions.resultType(
        function, List.of(new FunctionLibrary.Argument(argument.type(), null)));
  }
}
