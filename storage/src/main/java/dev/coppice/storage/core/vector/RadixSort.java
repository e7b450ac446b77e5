package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/**
 * Sorts runs of an array of longs. It sorts by just enough of the leading bits that vary to tell
 * most values apart, and then goes on among those that tie.
 */
final class RadixSort {
  private static final int DIGIT_BITS = 11;
  private static final int FEW = 24;

  /** So many values outgrow the processor's cache, and are first split by one digit. */
  private static final int MANY = 1 << 18;

  /** With this many bits more than it takes to number the values, few of them tie. */
  private static final int SPARE_BITS = 6;

  private final long[] values;
  private final int lowBits;
  private long[] scratch = {};
  private int[] starts = {};

  /** Values that differ only in so many low bits must be in order already. */
  RadixSort(long[] values, int lowBits) {
    this.values = values;
    this.lowBits = lowBits;
  }

  void sort(int from, int to) {
    int count = to - from;
    if (count <= FEW) {
      insertionSort(from, to);
      return;
    } else if (isAscending(from, to)) {
      return;
    }
    YieldPoint.passBefore(count);
    LongBounds bounds = LongBounds.of(values, null, from, to);
    long least = bounds.least() >> lowBits << lowBits;
    int top = new LongBounds(least, bounds.greatest()).spanBits();
    int mostDigitBits = Math.min(DIGIT_BITS, LongVector.bitsOf(count) + 1);
    int wanted =
        count > MANY
            ? DIGIT_BITS
            : Math.min(2 * mostDigitBits, LongVector.bitsOf(count) + SPARE_BITS);
    int bits = Math.min(wanted, top - lowBits);
    int shift = top - bits;
    scratch = scratch.length < count ? new long[count] : scratch;
    if (bits <= mostDigitBits) {
      scatter(values, from, scratch, 0, count, least, shift, bits);
      System.arraycopy(scratch, 0, values, from, count);
    } else {
      scatter(values, from, scratch, 0, count, least, shift, bits / 2);
      scatter(scratch, 0, values, from, count, least, shift + bits / 2, bits - bits / 2);
    }
    if (shift > lowBits) {
      sortTies(from, to, least, shift);
    }
  }

  private boolean isAscending(int from, int to) {
    int at = from + 1;
    while (at < to && values[at - 1] <= values[at]) {
      at++;
    }
    return at == to;
  }

  /** A counting sort by one digit. */
  private void scatter(
      long[] source, int from, long[] target, int to, int count, long least, int shift, int bits) {
    int mask = (1 << bits) - 1;
    starts = starts.length <= mask ? new int[mask + 1] : starts;
    int[] next = starts;
    Arrays.fill(next, 0, mask + 1, 0);
    YieldPoint.inRanges(
        count,
        (first, end) -> {
          for (int at = from + first; at < from + end; at++) {
            next[(int) ((source[at] - least) >>> shift) & mask]++;
          }
        });
    for (int digit = 0, start = to; digit <= mask; digit++) {
      int size = next[digit];
      next[digit] = start;
      start += size;
    }
    YieldPoint.inRanges(
        count,
        (first, end) -> {
          for (int at = from + first; at < from + end; at++) {
            long value = source[at];
            target[next[(int) ((value - least) >>> shift) & mask]++] = value;
          }
        });
  }

  /** Finds each tie by its first pair of values that are out of order. */
  private void sortTies(int from, int to, long least, int shift) {
    int passed = from;
    for (int at = from + 1; at < to; at++) {
      if (values[at - 1] > values[at]) {
        long digits = (values[at] - least) >>> shift;
        int first = at - 1;
        while (first > from && (values[first - 1] - least) >>> shift == digits) {
          first--;
        }
        while (at < to && (values[at] - least) >>> shift == digits) {
          at++;
        }
        sort(first, at);
        if (at - passed > MANY / 4) {
          YieldPoint.pass();
          passed = at;
        }
      }
    }
  }

  private void insertionSort(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      long value = values[next];
      int at = next;
      for (; at > from && values[at - 1] > value; at--) {
        values[at] = values[at - 1];
      }
      values[at] = value;
    }
  }
}
