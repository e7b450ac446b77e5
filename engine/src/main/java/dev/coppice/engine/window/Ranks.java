package dev.coppice.engine.window;

import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.DoubleVector;
import dev.coppice.storage.vector.LongVector;
import java.util.Arrays;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that depend only on a row's place in its partition. */
final class Ranks {
  static final Set<String> NAMES =
      Set.of("ROW_NUMBER", "RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST", "NTILE");

  private Ranks() {}

  static WindowFunction of(AggregateCall call, SortedRows rows) {
    IntUnaryOperator size = row -> rows.partitionEnd(row) - rows.partitionStart(row);
    IntUnaryOperator ahead = row -> rows.peersStart(row) - rows.partitionStart(row);
    return switch (call.function()) {
      case "ROW_NUMBER" -> whole(row -> row - rows.partitionStart(row) + 1L, null);
      case "RANK" -> whole(row -> ahead.applyAsInt(row) + 1L, null);
      case "DENSE_RANK" ->
          whole(row -> rows.groupOf(row) - rows.groupOf(rows.partitionStart(row)) + 1L, null);
      case "PERCENT_RANK" ->
          fraction(row -> ahead.applyAsInt(row) / Math.max(1.0, size.applyAsInt(row) - 1));
      case "CUME_DIST" ->
          fraction(
              row ->
                  (rows.peersEnd(row) - rows.partitionStart(row)) / (double) size.applyAsInt(row));
      default -> {
        LongVector buckets = rows.counts(call.arguments().get(0), 1, "the argument of NTILE");
        yield whole(
            row ->
                buckets.isNull(row)
                    ? 0
                    : tile(
                        row - rows.partitionStart(row),
                        size.applyAsInt(row),
                        buckets.values()[row]),
            buckets.nulls());
      }
    };
  }

  /** The first buckets take one row more than the others, as far as the rows do not divide. */
  private static long tile(int place, int rowCount, long buckets) {
    long small = rowCount / buckets;
    long inLarge = (rowCount % buckets) * (small + 1);
    return 1
        + (place < inLarge ? place / (small + 1) : rowCount % buckets + (place - inLarge) / small);
  }

  private static WindowFunction whole(IntToLongFunction value, boolean @Nullable [] nulls) {
    return (first, count) ->
        new LongVector(
            DataType.BIGINT,
            IntStream.range(first, first + count).mapToLong(value).toArray(),
            count,
            nulls == null ? null : Arrays.copyOfRange(nulls, first, first + count));
  }

  private static WindowFunction fraction(IntToDoubleFunction value) {
    return (first, count) ->
        new DoubleVector(
            IntStream.range(first, first + count).mapToDouble(value).toArray(), count, null);
  }
}
