package dev.coppice.storage.partition;

import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keys or limits in the order of {@link PartitionKeys#compare}, among which rows are placed. */
final class SortedTuples {
  private final List<? extends List<? extends @Nullable Object>> tuples;

  /** By the working types of the rows, so that no statement but the first converts them. */
  private final Map<List<DataType>, Columns> byTypes = new ConcurrentHashMap<>();

  SortedTuples(List<? extends List<? extends @Nullable Object>> tuples) {
    this.tuples = tuples;
  }

  /** How many tuples are at or below the key. */
  int rank(List<? extends @Nullable Object> key) {
    return BinarySearch.first(tuples.size(), at -> PartitionKeys.compare(key, tuples.get(at)) < 0);
  }

  /** For each row, how many tuples are at or below its key. */
  int[] ranks(List<Vector> keys) {
    return columnsLike(keys).ranks(keys);
  }

  /** For each row, the position of the tuple that equals its key, or {@link Partitioner#NONE}. */
  int[] matches(List<Vector> keys) {
    Columns columns = columnsLike(keys);
    int[] found = columns.ranks(keys);
    for (int row = 0; row < found.length; row++) {
      int at = found[row] - 1;
      found[row] = at >= 0 && columns.compare(keys, row, at) == 0 ? at : Partitioner.NONE;
    }
    return found;
  }

  private Columns columnsLike(List<Vector> keys) {
    return byTypes.computeIfAbsent(keys.stream().map(Vector::type).toList(), Columns::new);
  }

  /** The tuples as vectors. A value with more places than the rows have is rounded up. */
  private final class Columns {
    private final Vector[] values;
    private final BitSet[] roundedUp;
    private final int[] widths = tuples.stream().mapToInt(List::size).toArray();

    /** How many tuples begin with a value; NULL and MAXVALUE come after them. */
    private final int valued;

    Columns(List<DataType> types) {
      values = new Vector[types.size()];
      roundedUp = new BitSet[types.size()];
      for (int column = 0; column < values.length; column++) {
        DataType type = types.get(column);
        roundedUp[column] = new BitSet();
        List<@Nullable Object> cells = new ArrayList<>();
        for (List<? extends @Nullable Object> tuple : tuples) {
          Object cell = column < tuple.size() ? tuple.get(column) : null;
          if (cell != null && type.isFloating()) {
            // The last interval slot may end beyond every key, as MAXVALUE does.
            BigDecimal exact = FloatingDecimal.round(Values.toNumber(cell, type));
            cell = FloatingDecimal.isInRange(exact) ? exact : null;
          } else if (cell != null && type.isExactNumber()) {
            BigDecimal exact = Values.toNumber(cell, type);
            BigDecimal ceiling = exact.setScale(type.scale(), RoundingMode.CEILING);
            roundedUp[column].set(cells.size(), ceiling.compareTo(exact) != 0);
            // The last interval slot may end beyond what 128 bits hold, and so beyond every key.
            cell =
                ceiling.min(
                    BigDecimal.ONE.scaleByPowerOfTen(DataType.MAX_PRECISION - type.scale()));
          }
          cells.add(cell);
        }
        values[column] = Vectors.of(type, cells);
      }
      valued = BinarySearch.first(widths.length, values[0]::isNull);
    }

    int[] ranks(List<Vector> keys) {
      Vector first = keys.get(0);
      if (keys.size() == 1
          && first instanceof LongVector longs
          && values[0] instanceof LongVector limits) {
        return ranksOfLongs(longs, limits.values());
      }
      int[] ranks = new int[first.size()];
      if (keys.size() == 1
          && first instanceof TextVector text
          && text.entries().size() < ranks.length) {
        int[] ofEntry = search(List.of(TextVector.plain(text.type(), text.entries(), null)));
        int ofNull = rankOfNull();
        Arrays.setAll(ranks, row -> text.isNull(row) ? ofNull : ofEntry[text.codes()[row]]);
        return ranks;
      }
      return search(keys);
    }

    private int rankOfNull() {
      return valued < widths.length && widths[valued] > 0 ? valued + 1 : valued;
    }

    /**
     * Searches for all keys at once, a step at a time and without branches, among just the limits
     * that lie near each.
     */
    private int[] ranksOfLongs(LongVector keys, long[] limits) {
      LongBounds extent = LongBounds.of(keys, 0, keys.size());
      int lowest = BinarySearch.first(valued, at -> limits[at] > extent.least());
      int highest = BinarySearch.first(valued, at -> limits[at] > extent.greatest());
      long[] values = keys.values();
      int[] ranks = new int[keys.size()];
      Arrays.fill(ranks, lowest);
      int near = highest <= lowest ? 0 : approach(values, extent, limits, lowest, highest, ranks);
      for (int left = near + 1; left > 1; left -= left / 2) {
        int step = left / 2;
        for (int row = 0; row < ranks.length; row++) {
          ranks[row] +=
              step & ~(int) RowSorter.maskIfLess(values[row], limits[ranks[row] + step - 1]);
        }
      }
      for (int row = 0; keys.nulls() != null && row < ranks.length; row++) {
        ranks[row] = keys.isNull(row) ? rankOfNull() : ranks[row];
      }
      return ranks;
    }

    /**
     * Cuts the keys' range into equal slices, and gives each row the least rank of its slice.
     *
     * @return by how much a rank may still be too low
     */
    private static int approach(
        long[] values, LongBounds extent, long[] limits, int lowest, int highest, int[] ranks) {
      int slices = Integer.highestOneBit(2 + ranks.length / 2);
      int shift = Math.max(0, extent.spanBits() - Integer.numberOfTrailingZeros(slices));
      long least = extent.least();
      int[] firsts = new int[slices];
      int most = 0;
      for (int at = lowest; at < highest; at++) {
        most = Math.max(most, ++firsts[(int) ((limits[at] - least) >>> shift)]);
      }
      for (int slice = 0, passed = lowest; slice < slices; slice++) {
        int count = firsts[slice];
        firsts[slice] = Math.min(passed, highest - most);
        passed += count;
      }
      for (int row = 0; row < ranks.length; row++) {
        ranks[row] = firsts[(int) ((values[row] - least) >>> shift) & (slices - 1)];
      }
      return most;
    }

    /** Rows often come in key order, so the last row's rank is tried first. */
    private int[] search(List<Vector> keys) {
      int[] ranks = new int[keys.get(0).size()];
      int rank = 0;
      for (int row = 0; row < ranks.length; row++) {
        if ((rank > 0 && compare(keys, row, rank - 1) < 0)
            || (rank < widths.length && compare(keys, row, rank) >= 0)) {
          int key = row;
          rank = BinarySearch.first(widths.length, at -> compare(keys, key, at) < 0);
        }
        ranks[row] = rank;
      }
      return ranks;
    }

    int compare(List<Vector> keys, int row, int tuple) {
      for (int column = 0; column < widths[tuple]; column++) {
        Vector key = keys.get(column);
        int order =
            key.isNull(row) || values[column].isNull(tuple)
                ? Boolean.compare(key.isNull(row), values[column].isNull(tuple))
                : key.compare(row, values[column], tuple);
        if (order != 0 || roundedUp[column].get(tuple)) {
          return order == 0 ? 1 : order;
        }
      }
      return widths[tuple] < values.length ? -1 : 0;
    }
  }
}
