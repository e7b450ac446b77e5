package dev.coppice.engine.operator.window;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.set.BinarySearch;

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

  private RowMarks(int rowCount, long[] words) {
    this.rowCount = rowCount;
    this.words = words;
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

  int count() {
    return count;
  }

  /** 1 if the row is marked, and otherwise 0. */
  int at(int row) {
    return (int) (words[row >>> 6] >>> row) & 1;
  }

  /** How many marked rows come before a row, which may be the one after the last. */
  int before(int row) {
    return ranks[row >>> 6] + Long.bitCount(words[row >>> 6] & ((1L << row) - 1));
  }

  /** The first marked row from a row on; without one, the number of rows. */
  int from(int row) {
    long bits = words[row >>> 6] >>> row;
    return bits != 0 ? row + Long.numberOfTrailingZeros(bits) : nth(before(row));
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

  /**
   * Finds marked rows by number, for one thread. It is quickest for the same again, or the next.
   */
  final class Cursor {
    private long number = -1;
    private int row = -1;

    int nth(long wanted) {
      if (wanted != number) {
        row = wanted == number + 1 && row < rowCount ? from(row + 1) : RowMarks.this.nth(wanted);
        number = wanted;
      }
      return row;
    }
  }

  /** Collects the marks. */
  static final class Builder {
    private final int rowCount;
    private final long[] words;

    Builder(int rowCount, MemoryAccount memory) {
      memory.reserveFor(WindowPartitions.PURPOSE).resize(rowCount / 4);
      this.rowCount = rowCount;
      words = new long[rowCount / 64 + 1];
    }

    /** For one thread alone. */
    void mark(int row) {
      words[row >>> 6] |= 1L << row;
    }

    /** Marks the rows, from the given one on, whose flag is odd. Several threads may do so. */
    void mark(int first, byte[] flags) {
      long[] own = new long[(first % 64 + flags.length + 63) / 64];
      for (int word = 0, at = 0; word < own.length; word++) {
        long bits = 0;
        for (int end = Math.min(flags.length, 64 * (word + 1) - first % 64); at < end; at++) {
          bits |= (flags[at] & 1L) << (first + at);
        }
        own[word] = bits;
      }
      synchronized (this) {
        for (int word = 0; word < own.length; word++) {
          words[first / 64 + word] |= own[word];
        }
      }
    }

    RowMarks build() {
      return new RowMarks(rowCount, words);
    }
  }
}
