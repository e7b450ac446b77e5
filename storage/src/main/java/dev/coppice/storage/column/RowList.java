package dev.coppice.storage.column;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Some rows of a segment, ascending, and room to work on them. It belongs to one thread.
 *
 * <p>The rows start out as a run, which can be copied from the file in bulk. Tests that judge many
 * rows at once leave a bit for each row of the run. Only when something needs single rows are they
 * spelled out as a list.
 */
public final class RowList {
  private enum Form {
    RUN,
    MASKED_RUN,
    LIST
  }

  private Form form = Form.LIST;
  private int size;
  private int runStart;
  private int runLength;
  private final long[] mask;

  /** Its length is a power of two, so that a kernel can mask an index in place of checking it. */
  private final int[] rows;

  private final int[] codes;
  private final long[] words;
  private final short[] shorts;
  private final byte[] bytes;

  public RowList(int capacity) {
    rows = new int[Integer.highestOneBit(Math.max(1, 2 * capacity - 1))];
    mask = new long[(capacity + 63) / 64];
    codes = new int[capacity];
    words = new long[capacity / 4];
    shorts = new short[capacity];
    bytes = new byte[capacity];
  }

  public static RowList ofRun(int first, int count) {
    RowList run = new RowList(count);
    run.setRun(first, count);
    return run;
  }

  public int size() {
    return size;
  }

  public boolean isRun() {
    return form == Form.RUN;
  }

  public int row(int position) {
    return isRun() ? runStart + position : listed()[position];
  }

  public void setRun(int first, int count) {
    form = Form.RUN;
    runStart = first;
    runLength = count;
    size = count;
  }

  public void setListed(int[] source, int from, int count) {
    System.arraycopy(source, from, rows, 0, count);
    keepFirst(count);
  }

  public void clear() {
    keepFirst(0);
  }

  /** Adds rows that come after all those here. */
  public void addAll(RowList later) {
    if (size == 0 && later.isRun()) {
      setRun(later.runStart, later.size);
    } else {
      System.arraycopy(later.listed(), 0, listed(), size, later.size);
      size += later.size;
    }
  }

  /** Keeps the rows at the positions that pass. */
  public void keepPositions(IntPredicate passes) {
    int[] all = listed();
    int kept = 0;
    for (int position = 0; position < size; position++) {
      boolean keep = passes.test(position);
      all[kept] = all[position];
      kept += keep ? 1 : 0;
    }
    size = kept;
  }

  /**
   * Whether the rows are so many of a run, of whole words, that testing all of the run is quicker.
   */
  boolean suitsMask() {
    return form != Form.LIST && runLength % 64 == 0 && size > runLength / 16;
  }

  int runStart() {
    return runStart;
  }

  int maskWords() {
    return runLength / 64;
  }

  /** A bit for each row of the run, for a kernel to clear before it calls {@link #recount}. */
  long[] mask() {
    if (isRun()) {
      Arrays.fill(mask, 0, maskWords(), -1L);
      form = Form.MASKED_RUN;
    }
    return mask;
  }

  void recount() {
    int count = 0;
    for (int word = 0; word < maskWords(); word++) {
      count += Long.bitCount(mask[word]);
    }
    size = count;
  }

  /** The rows spelled out. */
  int[] listed() {
    if (form != Form.LIST) {
      spellOut();
    }
    return rows;
  }

  private void spellOut() {
    if (isRun()) {
      for (int position = 0; position < size; position++) {
        rows[position] = runStart + position;
      }
    } else {
      int position = 0;
      for (int word = 0; word < maskWords(); word++) {
        int first = runStart + 64 * word;
        for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
          rows[position++] = first + Long.numberOfTrailingZeros(bits);
        }
      }
    }
    form = Form.LIST;
  }

  /** The array for a kernel to put rows in, before it calls {@link #keepFirst}. */
  int[] buffer() {
    return rows;
  }

  void keepFirst(int count) {
    form = Form.LIST;
    size = count;
  }

  int[] codeScratch() {
    return codes;
  }

  long[] wordScratch() {
    return words;
  }

  short[] shortScratch() {
    return shorts;
  }

  byte[] byteScratch() {
    return bytes;
  }
}
