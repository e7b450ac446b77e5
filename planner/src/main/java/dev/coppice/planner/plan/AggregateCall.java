package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate function, or within a {@link WindowCall} of a window function.
 *
 * @param filter a boolean column: only rows where it is true count
 * @param order that of WITHIN GROUP, or of an ORDER BY among the arguments
 */
public record AggregateCall(
    Variable output,
    ResolvedFunction function,
    List<Variable> arguments,
    boolean distinct,
    @Nullable Variable filter,
    List<Sort.Key> order) {

  /** A call with no DISTINCT, FILTER or order. */
  public static AggregateCall of(
      Variable output, ResolvedFunction function, List<Variable> arguments) {
    return new AggregateCall(output, function, arguments, false, null, List.of());
  }

  /** Whether it is a MIN or a MAX without FILTER. */
  public boolean isExtreme() {
    return (function == StandardFunction.MIN || function == StandardFunction.MAX) && filter == null;
  }

  /** The columns that it reads. */
  public Stream<Variable> variables() {
    return Stream.of(
            arguments.stream(), Stream.ofNullable(filter), order.stream().map(Sort.Key::column))
        .flatMap(columns -> columns);
  }
}
