package dev.coppice.storage.format.index;

import dev.coppice.storage.format.column.SelectionVector;
import java.util.Arrays;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MappeableContainerPointer;

/** A bit for each row of a segment. Merging thousands of keys' rows into it needs no sorting. */
public final class RowBits {
  /** Room for one container of a Roaring bitmap: as rows if these are few, or else as words. */
  private final int[] few = new int[512];

  private final long[] part = new long[1024];

  private long[] words = new long[0];
  private int wordCount;

  public RowBits(int rowCount) {
    reset(rowCount);
  }

  public static RowBits of(ImmutableRoaringBitmap rows, int rowCount) {
    RowBits bits = new RowBits(rowCount);
    bits.addAll(rows);
    return bits;
  }

  /** Makes it empty, for another segment. Memory that is in the cache is quicker than fresh. */
  public RowBits reset(int rowCount) {
    Arrays.fill(words, 0, wordCount, 0);
    wordCount = (rowCount + 63) / 64;
    words = words.length < wordCount ? new long[wordCount] : words;
    return this;
  }

  void add(int word, long bits) {
    words[word] |= bits;
  }

  void add(int row) {
    words[row >>> 6] |= 1L << row;
  }

  void addAll(ImmutableRoaringBitmap rows) {
    for (MappeableContainerPointer each = rows.getContainerPointer();
        each.hasContainer();
        each.advance()) {
      if (each.getCardinality() <= few.length) {
        each.getContainer().fillLeastSignificant16bits(few, 0, each.key() << 16);
        for (int at = each.getCardinality() - 1; at >= 0; at--) {
          add(few[at]);
        }
      } else {
        int from = each.key() * part.length;
        int length = Math.min(part.length, wordCount - from);
        System.arraycopy(words, from, part, 0, length);
        each.getContainer().orInto(part);
        System.arraycopy(part, 0, words, from, length);
      }
    }
  }

  /** Keeps only the rows that the other has too. */
  public void and(RowBits other) {
    for (int word = 0; word < wordCount; word++) {
      words[word] &= other.words[word];
    }
  }

  public void or(RowBits other) {
    for (int word = 0; word < wordCount; word++) {
      words[word] |= other.words[word];
    }
  }

  public void andNot(RowBits other) {
    for (int word = 0; word < wordCount; word++) {
      words[word] &= ~other.words[word];
    }
  }

  public int count() {
    int count = 0;
    for (int word = 0; word < wordCount; word++) {
      count += Long.bitCount(words[word]);
    }
    return count;
  }

  /**
   * Fills a list with the first rows of {@code [from, to)}; see {@link SelectionVector#setMarked}.
   */
  public int fill(SelectionVector list, int from, int to) {
    return list.setMarked(words, from, to);
  }

  public void removeFrom(SelectionVector list) {
    list.keepUnmarked(words);
  }
}
