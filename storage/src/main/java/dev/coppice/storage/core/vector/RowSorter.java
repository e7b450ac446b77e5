package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Stable sorts of row numbers, by radix on keys that fit a long. */
public final class RowSorter {
  private static final int DIGIT_BITS = 11;
  private static final int FEW = 32;
  private static final int MANY = 1 << 18;

  private RowSorter() {}

  /** The given rows, none of them NULL, in ascending order of value. May reuse the array. */
  public static int[] ascending(Vector values, int[] rows) {
    if (values instanceof LongVector longs) {
      return byKey(longs.values(), rows);
    }
    if (values instanceof TextVector text) {
      sortText(text, rows, 0, rows.length);
      return rows;
    }
    long[] keys = new long[values.size()];
    if (values instanceof WideVector wide) {
      Arrays.setAll(keys, row -> wide.lows()[row] ^ Long.MIN_VALUE);
      return byKey(wide.highs(), byKey(keys, rows));
    }
    double[] doubles = ((DoubleVector) values).values();
    Arrays.setAll(keys, row -> orderedBits(doubles[row]));
    return byKey(keys, rows);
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

  /** A sorted copy of the first values. Many are sorted by radix, which passes yield points. */
  public static long[] sorted(long[] values, int count) {
    long[] sorted = Arrays.copyOf(values, count);
    if (count >= MANY) {
      int[] rows = byCarriedKey(sorted, RowNumbers.range(0, count));
      for (int at = 0; at < count; at++) {
        YieldPoint.passAt(at);
        sorted[at] = values[rows[at]];
      }
    } else {
      Arrays.sort(sorted);
    }
    return sorted;
  }

  /** A long that orders, and equals, as the double does in SQL. */
  public static long orderedBits(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  /** The double that {@link #orderedBits} made these bits from. */
  public static double fromOrderedBits(long bits) {
    return Double.longBitsToDouble(bits ^ ((bits >> 63) >>> 1));
  }

  /** The given rows in ascending order of {@code keys[row]}. May reuse the array. */
  public static int[] byKey(long[] keys, int[] rows) {
    return byCarriedKey(RowNumbers.take(keys, rows, rows.length), rows);
  }

  /**
   * Sorts the rows by {@code carried[position]}, which moves with them so that reads stay in order.
   */
  private static int[] byCarriedKey(long[] carried, int[] rows) {
    YieldPoint.passBefore(rows.length);
    long least = Arrays.stream(carried).min().orElse(0);
    long greatest = Arrays.stream(carried).max().orElse(0);
    int bits = 64 - Long.numberOfLeadingZeros(greatest - least);
    int digitBits = rows.length < 1 << DIGIT_BITS ? 6 : DIGIT_BITS;
    int mask = (1 << digitBits) - 1;
    YieldPoint.passBefore(rows.length);
    long[] nextKeys = new long[rows.length];
    int[] nextRows = new int[rows.length];
    for (int shift = 0; shift < bits; shift += digitBits) {
      if (rows.length >= 1 << DIGIT_BITS) {
        YieldPoint.pass();
      }
      int[] starts = new int[mask + 2];
      for (long key : carried) {
        starts[((int) ((key - least) >>> shift) & mask) + 1]++;
      }
      if (starts[((int) ((carried[0] - least) >>> shift) & mask) + 1] == rows.length) {
        continue;
      }
      for (int digit = 0; digit < mask; digit++) {
        starts[digit + 1] += starts[digit];
      }
      scatter(carried, rows, least, shift, starts, nextKeys, nextRows);
      long[] spareKeys = carried;
      int[] spareRows = rows;
      carried = nextKeys;
      rows = nextRows;
      nextKeys = spareKeys;
      nextRows = spareRows;
    }
    return rows;
  }

  /** Moves each key and its row to the next free position for its digit. */
  private static void scatter(
      long[] keys,
      int[] rows,
      long least,
      int shift,
      int[] starts,
      long[] nextKeys,
      int[] nextRows) {
    int mask = starts.length - 2;
    YieldPoint.inRanges(
        rows.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            int at = starts[(int) ((keys[i] - least) >>> shift) & mask]++;
            nextKeys[at] = keys[i];
            nextRows[at] = rows[i];
          }
        });
  }

  /** Sorts by seven bytes at a time, going deeper only among rows that tie. */
  private static void sortText(TextVector text, int[] rows, int from, int to) {
    record Tie(int from, int to, int depth) {}
    Deque<Tie> ties = new ArrayDeque<>(List.of(new Tie(from, to, 0)));
    for (int taken = 0; !ties.isEmpty(); taken += FEW) {
      YieldPoint.passAt(taken + FEW - 1);
      Tie tie = ties.pop();
      if (tie.to() - tie.from() <= FEW) {
        insertionSort(text, rows, tie.from(), tie.to());
        continue;
      }
      int[] tied = Arrays.copyOfRange(rows, tie.from(), tie.to());
      long[] keys = new long[tied.length];
      Arrays.setAll(keys, i -> prefix(text.entries(), text.codes()[tied[i]], tie.depth()));
      int[] order = byKey(keys, RowNumbers.range(0, tied.length));
      int start = 0;
      for (int i = 0; i < order.length; i++) {
        rows[tie.from() + i] = tied[order[i]];
        if (i + 1 == order.length || keys[order[i + 1]] != keys[order[i]]) {
          boolean goesOn = (keys[order[i]] & 7) == 7;
          if (goesOn && i > start) {
            ties.push(new Tie(tie.from() + start, tie.from() + i + 1, tie.depth() + 7));
          }
          start = i + 1;
        }
      }
    }
  }

  /** Seven bytes from a depth on, padded with zeros, and then in three bits how many were there. */
  private static long prefix(TextArray entries, int entry, int depth) {
    int start = entries.start(entry) + depth;
    int present = Math.min(7, entries.end(entry) - start);
    long key = 0;
    for (int i = 0; i < 7; i++) {
      key = key << 8 | (i < present ? entries.bytes()[start + i] & 0xFF : 0);
    }
    return key << 3 | present;
  }

  private static void insertionSort(Vector values, int[] rows, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      int row = rows[i];
      int at = i;
      for (; at > from && values.compare(rows[at - 1], values, row) > 0; at--) {
        rows[at] = rows[at - 1];
      }
      rows[at] = row;
    }
  }
}
