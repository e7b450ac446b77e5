package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import java.util.stream.Stream;

/**
 * A function over a window.
 *
 * @param call of an aggregate or an {@code AnalyticFunction}
 * @param frame the rows that an aggregate or a {@code _VALUE} function sees
 */
public record WindowCall(AggregateCall call, WindowFrame frame, boolean ignoresNulls) {
  /** The columns that it reads. */
  public Stream<Variable> variables() {
    return Stream.concat(
        call.variables(),
        Stream.of(frame.start(), frame.end()).flatMap(edge -> Stream.ofNullable(edge.offset())));
  }
}
