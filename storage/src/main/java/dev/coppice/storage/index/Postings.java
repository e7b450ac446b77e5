package dev.coppice.storage.index;

/** What an index has for a set of keys: counted, but not yet read. Valid while it is mapped. */
public final class Postings {
  private final SegmentIndex index;
  private final int[] runs;
  private final int runCount;
  private final int rowCount;

  Postings(SegmentIndex index, int[] runs, int runCount, int rowCount) {
    this.index = index;
    this.runs = runs;
    this.runCount = runCount;
    this.rowCount = rowCount;
  }

  public int rowCount() {
    return rowCount;
  }

  /** Merges the bitmaps and row lists of all the keys. */
  public RowBits merge(int segmentRows) {
    RowBits rows = new RowBits(segmentRows);
    index.addRows(runs, runCount, rows);
    return rows;
  }
}
