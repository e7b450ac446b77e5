package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;

/** Stable sorts of row numbers, by radix. */
public final class RowSorter {
  /** A column to sort by. */
  public record Key(Vector values, boolean descending, boolean nullsFirst) {
    public static Key ascending(Vector values) {
      return new Key(values, false, false);
    }
  }

  private RowSorter() {}

  /** All the rows of some columns of this size in order, with ties left as they were. */
  public static int[] order(List<Key> keys, int size) {
    return size < 2 || keys.isEmpty()
        ? RowNumbers.range(0, size)
        : new PrefixSort(new NormalizedKeys(keys), size).rows();
  }

  /** The given rows in ascending order of value. */
  public static int[] ascending(Vector values, int[] rows) {
    int[] order = order(List.of(Key.ascending(values.take(rows, rows.length))), rows.length);
    return RowNumbers.take(rows, order, order.length);
  }

  /** The given rows in ascending order of {@code keys[row]}. */
  public static int[] byKey(long[] keys, int[] rows) {
    return ascending(new LongVector(DataType.BIGINT, keys, keys.length, null), rows);
  }

  /**
   * All rows in ascending order of slot, a small number.
   *
   * @param starts zeros, one more than there are slots; receives where each slot's rows start
   */
  public static int[] bySlot(int[] slotOfRow, int[] starts) {
    YieldPoint.passBefore(slotOfRow.length);
    YieldPoint.inRanges(
        slotOfRow.length,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            starts[slotOfRow[row] + 1]++;
          }
        });
    for (int slot = 1; slot < starts.length; slot++) {
      starts[slot] += starts[slot - 1];
    }
    int[] next = starts.clone();
    int[] rows = new int[slotOfRow.length];
    YieldPoint.inRanges(
        rows.length,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            rows[next[slotOfRow[row]]++] = row;
          }
        });
    return rows;
  }

  /** A sorted copy of the first values. */
  public static long[] sorted(long[] values, int count) {
    long[] sorted = Arrays.copyOf(values, count);
    new RadixSort(sorted, 0).sort(0, count);
    return sorted;
  }

  /** The {@link #orderedBits(double)} of each row. */
  public static long[] orderedBits(DoubleVector doubles) {
    double[] values = doubles.values();
    long[] bits = new long[doubles.size()];
    for (int row = 0; row < bits.length; row++) {
      bits[row] = orderedBits(values[row]);
    }
    return bits;
  }

  /** A long that orders, and equals, as the double does in SQL. */
  public static long orderedBits(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  /** -1 if one long is less than another, else 0: the sign of a difference that may overflow. */
  public static long maskIfLess(long one, long other) {
    long difference = one - other;
    return (difference ^ ((one ^ other) & (difference ^ one))) >> 63;
  }

  /** The double that {@link #orderedBits(double)} made these bits from. */
  public static double fromOrderedBits(long bits) {
    return Double.longBitsToDouble(bits ^ ((bits >> 63) >>> 1));
  }
}
