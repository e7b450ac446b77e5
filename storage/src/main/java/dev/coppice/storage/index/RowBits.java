package dev.coppice.storage.index;

import org.roaringbitmap.IntIterator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** A bit for each row of a segment. Merging thousands of keys' rows into it needs no sorting. */
public final class RowBits {
  private final long[] words;

  RowBits(int rowCount) {
    words = new long[(rowCount + 63) / 64];
  }

  public static RowBits of(ImmutableRoaringBitmap rows, int rowCount) {
    RowBits bits = new RowBits(rowCount);
    for (IntIterator each = rows.getIntIterator(); each.hasNext(); ) {
      bits.add(each.next());
    }
    return bits;
  }

  public boolean contains(int row) {
    return (words[row >>> 6] >>> row & 1) != 0;
  }

  void add(int row) {
    words[row >>> 6] |= 1L << row;
  }

  /** Keeps only the rows that the other has too. */
  public void and(RowBits other) {
    for (int word = 0; word < words.length; word++) {
      words[word] &= other.words[word];
    }
  }

  public void or(RowBits other) {
    for (int word = 0; word < words.length; word++) {
      words[word] |= other.words[word];
    }
  }

  public void andNot(RowBits other) {
    for (int word = 0; word < words.length; word++) {
      words[word] &= ~other.words[word];
    }
  }

  public int count() {
    int count = 0;
    for (long word : words) {
      count += Long.bitCount(word);
    }
    return count;
  }

  /** The rows, ascending. */
  public int[] toRows() {
    int[] rows = new int[count()];
    int at = 0;
    for (int word = 0; word < words.length; word++) {
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        rows[at++] = 64 * word + Long.numberOfTrailingZeros(bits);
      }
    }
    return rows;
  }
}
