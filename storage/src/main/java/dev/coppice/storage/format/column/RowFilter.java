package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.Overlap;

/** Tests the rows of one stored column against a set of values. It belongs to one thread. */
public interface RowFilter {
  /** Rows are grouped in blocks of this many, each with its least and greatest value on record. */
  int BLOCK_ROWS = 8192;

  static int blocksOf(long rows) {
    return (int) ((rows + BLOCK_ROWS - 1) / BLOCK_ROWS);
  }

  /** How much of the block that holds this row is in the set. */
  default Overlap overlapOfBlockAt(int row) {
    return Overlap.SOME;
  }

  /** What testing a row of a run costs: roughly, in nanoseconds. Only the ratios of costs count. */
  default double cost() {
    return 1;
  }

  /** Narrows the list to the rows whose value is in the set. */
  void narrow(SelectionVector rows);
}
