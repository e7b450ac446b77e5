package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import java.util.stream.Stream;

/**
 * A function over a window.
 *
 * @param call any aggregate; or ROW_NUMBER, RANK, DENSE_RANK or NTILE(buckets), which are BIGINT;
 *     PERCENT_RANK or CUME_DIST, which are DOUBLE; or LAG or LEAD(value[, offset[, default]]),
 *     FIRST_VALUE, LAST_VALUE or NTH_VALUE(value, n), whose type the value and the default widen to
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
