package dev.coppice.storage.column;

import java.util.function.IntPredicate;

/**
 * Some rows of a segment, ascending, and room to work on them. It belongs to one thread. A run of
 * consecutive rows is not spelled out, so that it can be copied from the file in bulk.
 */
public final class RowList {
  private final int[] rows;
  private int size;

  /** The first row of the run, or -1 if the rows are listed. */
  private int runStart = -1;

  private final int[] codes;
  private final short[] shorts;
  private final byte[] bytes;

  public RowList(int capacity) {
    rows = new int[capacity];
    codes = new int[capacity];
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
    return runStart >= 0;
  }

  public int row(int position) {
    return isRun() ? runStart + position : rows[position];
  }

  public void setRun(int first, int count) {
    runStart = first;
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
  void keepPositions(IntPredicate passes) {
    int[] all = listed();
    int kept = 0;
    for (int position = 0; position < size; position++) {
      boolean keep = passes.test(position);
      all[kept] = all[position];
      kept += keep ? 1 : 0;
    }
    size = kept;
  }

  /** The rows spelled out. */
  int[] listed() {
    if (isRun()) {
      for (int position = 0; position < size; position++) {
        rows[position] = runStart + position;
      }
      runStart = -1;
    }
    return rows;
  }

  /** The array for a kernel to put rows in, before it calls {@link #keepFirst}. */
  int[] buffer() {
    return rows;
  }

  void keepFirst(int count) {
    runStart = -1;
    size = count;
  }

  int[] codeScratch() {
    return codes;
  }

  short[] shortScratch() {
    return shorts;
  }

  byte[] byteScratch() {
    return bytes;
  }
}
