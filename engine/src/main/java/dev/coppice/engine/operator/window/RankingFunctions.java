package dev.coppice.engine.operator.window;

import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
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
          (first, count) ->
              tiles(rows.column(call.arguments().get(0), first, count), first, partitions);
    };
  }

  private static Vector tiles(Vector argument, int first, RowGroups partitions) {
    LongVector buckets = WindowPartitions.counts(argument, 1, "the argument of NTILE");
    long[] tiles = new long[buckets.size()];
    for (int at = 0; at < tiles.length; at++) {
      int start = partitions.startOf(first + at);
      int size = partitions.endOf(first + at) - start;
      tiles[at] = buckets.isNull(at) ? 0 : tile(first + at - start, size, buckets.values()[at]);
    }
    return new LongVector(DataType.BIGINT, tiles, tiles.length, buckets.nulls());
  }

  /** The first buckets take one row more than the others, as far as the rows do not divide. */
  private static long tile(int place, int rowCount, long buckets) {
    long small = rowCount / buckets;
    long inLarge = (rowCount % buckets) * (small + 1);
    return 1
        + (place < inLarge ? place / (small + 1) : rowCount % buckets + (place - inLarge) / small);
  }

  private static WindowFunction whole(IntToLongFunction value) {
    return (first, count) -> {
      long[] values = IntStream.range(first, first + count).mapToLong(value).toArray();
      return new LongVector(DataType.BIGINT, values, count, null);
    };
  }

  private static WindowFunction fraction(IntToDoubleFunction value) {
    return (first, count) ->
        new DoubleVector(
            IntStream.range(first, first + count).mapToDouble(value).toArray(), count, null);
  }
}
