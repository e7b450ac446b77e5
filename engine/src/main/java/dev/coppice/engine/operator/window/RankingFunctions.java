package dev.coppice.engine.operator.window;

import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The functions that depend only on a row's place in its partition. */
record RankingFunctions(AggregateCall call, WindowPartitions rows) implements WindowFunction {
  @Override
  public Vector values(int page) {
    int first = rows.pages().startOf(page);
    int[] starts = rows.partitions().starts(page);
    return switch ((AnalyticFunction) call.function()) {
      case ROW_NUMBER -> places(RowNumbers.range(first, starts.length), starts);
      case RANK -> places(rows.peers().starts(page), starts);
      case DENSE_RANK -> denseRanks(first, starts);
      case PERCENT_RANK ->
          fractions(rows.peers().starts(page), starts, rows.partitions().ends(page), 1);
      case CUME_DIST -> fractions(rows.peers().ends(page), starts, rows.partitions().ends(page), 0);
      default -> tiles(page, first, starts);
    };
  }

  private Vector places(int[] positions, int[] starts) {
    long[] places = new long[starts.length];
    for (int at = 0; at < places.length; at++) {
      places[at] = positions[at] - starts[at] + 1L;
    }
    return whole(places, null);
  }

  private Vector denseRanks(int first, int[] starts) {
    RowMarks peers = rows.peers().marks();
    long[] ranks = new long[starts.length];
    int rank = peers.before(first) - peers.before(starts[0]);
    for (int at = 0; at < ranks.length; at++) {
      // The mask is 0 at the first row of a partition.
      rank = (rank & ((starts[at] - first - at) >> 31)) + peers.at(first + at);
      ranks[at] = rank;
    }
    return whole(ranks, null);
  }

  private static Vector fractions(int[] positions, int[] starts, int[] ends, int uncounted) {
    double[] fractions = new double[starts.length];
    for (int at = 0; at < fractions.length; at++) {
      fractions[at] =
          (positions[at] - starts[at]) / (double) Math.max(1, ends[at] - starts[at] - uncounted);
    }
    return new DoubleVector(fractions, fractions.length, null);
  }

  private Vector tiles(int page, int first, int[] starts) {
    LongVector buckets =
        WindowPartitions.counts(
            rows.column(call.arguments().get(0), page), 1, "the argument of NTILE");
    int[] ends = rows.partitions().ends(page);
    long[] tiles = new long[starts.length];
    for (int at = 0; at < tiles.length; at++) {
      int size = ends[at] - starts[at];
      if (!buckets.isNull(at)) {
        tiles[at] = tile(first + at - starts[at], size, (int) Math.min(size, buckets.values()[at]));
      }
    }
    return whole(tiles, buckets.nulls());
  }

  /** The first buckets take one row more than the others, as far as the rows do not divide. */
  private static int tile(int place, int rowCount, int buckets) {
    int small = rowCount / buckets;
    int large = rowCount - small * buckets;
    return 1 + (place < large * (small + 1) ? place / (small + 1) : (place - large) / small);
  }

  private Vector whole(long[] values, boolean @Nullable [] nulls) {
    return new LongVector(
        DataType.BIGINT, values, values.length, nulls, LongVector.bitsOf(rows.pages().size()));
  }
}
