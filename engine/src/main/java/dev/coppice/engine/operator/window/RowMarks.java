package dev.coppice.engine.operator.window;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.set.BinarySearch;
import java.util.function.IntPredicate;

/**
 * A bit set with rank and select, for some of a window's rows, such as those that start a
 * partition. It takes under two bits for each row.
 */
final class RowMarks {
  private final int rowCount;
  private final long[] words;

  /** How many marks come before each word. */
  private final int[] ranks;

  /** The word that has every 64th mark, and then the last word. */
  private final int[] samples;

  private final int count;

  /** Asks about each row once, in order. */
  RowMarks(int rowCount, IntPredicate isMarked, MemoryAccount.Reservation reservation) {
    reservation.grow(rowCount / 4);
    this.rowCount = rowCount;
    words = new long[rowCount / 64 + 1];
    for (int row = 0; row < rowCount; row++) {
      words[row >>> 6] |= (isMarked.test(row) ? 1L : 0) << row;
    }
    ranks = new int[words.length];
    samples = new int[words.length + 1];
    int marks = 0;
    int sampleCount = 0;
    for (int word = 0; word < words.length; word++) {
      ranks[word] = marks;
      marks += Long.bitCount(words[word]);
      if (marks > 64 * sampleCount) {
        samples[sampleCount++] = word;
      }
    }
    samples[sampleCount] = words.length - 1;
    count = marks;
  }

  /** How many marked rows come before a row, which may be the one after the last. */
  int before(int row) {
    return ranks[row >>> 6] + Long.bitCount(words[row >>> 6] & ((1L << row) - 1));
  }

  /** The marked row that has so many before it; past the last, the number of rows. */
  int nth(long number) {
    if (number >= count) {
      return rowCount;
    }
    int first = samples[(int) number / 64];
    int last = samples[(int) number / 64 + 1];
    int word = first + BinarySearch.first(last - first, at -> ranks[first + at + 1] > number);
    long bits = words[word];
    for (int skipped = ranks[word]; skipped < number; skipped++) {
      bits &= bits - 1;
    }
    return 64 * word + Long.numberOfTrailingZeros(bits);
  }
}
