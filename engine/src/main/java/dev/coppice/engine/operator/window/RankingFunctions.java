package dev.coppice.engine.operator.window;

import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The functions that depend only on a row's place in its partition. */
final class RankingFunctions {
  private RankingFunctions() {}

  static WindowFunction of(AggregateCall call, WindowPartitions rows) {
    RowGroups partitions = rows.partitions();
    IntUnaryOperator size = row -> partitions.endOf(row) - partitions.startOf(row);
    IntUnaryOperator ahead = row -> rows.peers().startOf(row) - partitions.startOf(row);
    return switch ((AnalyticFunction) call.function()) {
      case ROW_NUMBER -> whole(row -> row - partitions.startOf(row) + 1L);
      case RANK -> whole(row -> ahead.applyAsInt(row) + 1L);
      case DENSE_RANK -> whole(row -> rows.peers().startedIn(partitions.startOf(row), row + 1));
      case PERCENT_RANK ->
          fraction(row -> ahead.applyAsInt(row) / Math.max(1.0, size.applyAsInt(row) - 1));
      case CUME_DIST ->
          fraction(
              row ->
                  (rows.peers().endOf(row) - partitions.startOf(row))
                      / (double) size.applyAsInt(row));
      default ->
          (first, count) -> {
            LongVector buckets =
                WindowPartitions.counts(
                    rows.column(call.arguments().get(0), first, count), 1, "the argument of NTILE");
            IntToLongFunction tile =
                row ->
                    buckets.isNull(row - first)
                        ? 0
                        : tile(
                            row - partitions.startOf(row),
                            size.applyAsInt(row),
                            buckets.values()[row - first]);
            return whole(tile).values(first, count).withNulls(buckets.nulls());
          };
    };
  }

  /** The first buckets take one row more than the others, as far as the rows do not divide. */
  private static long tile(int place, int rowCount, long buckets) {
    long small = rowCount / buckets;
    long inLarge = (rowCount % buckets) * (small + 1);
    return 1
        + (place < inLarge ? place / (small + 1) : rowCount % buckets + (place - inLarge) / small);
  }

  private static WindowFunction whole(IntToLongFunction value) {
    return (first, count) ->
        new LongVector(
            DataType.BIGINT,
            IntStream.range(first, first + count).mapToLong(value).toArray(),
            count,
            null);
  }

  private static WindowFunction fraction(IntToDoubleFunction value) {
    return (first, count) ->
        new DoubleVector(
            IntStream.range(first, first + count).mapToDouble(value).toArray(), count, null);
  }
}
