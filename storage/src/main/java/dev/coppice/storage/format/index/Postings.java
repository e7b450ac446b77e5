package dev.coppice.storage.format.index;

import dev.coppice.storage.core.set.BitRange;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.StoredColumn;

/** What an index has for a set of keys: counted, but not yet read. Valid while it is mapped. */
public final class Postings {
  /** What finding a run of keys costs: a cache miss in the counts, and one in the row lists. */
  static final double RUN_COST = 20;

  /** What it costs to merge a listed row, and to spell it out again. */
  static final double ROW_COST = 3;

  /** What merging a byte of a Roaring bitmap costs. */
  static final double BYTE_COST = 0.6;

  private static final int KEYS_PER_CACHE_LINE = 16;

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

  /**
   * What finding and merging a set's rows would cost if all keys were equally rare, in the unit of
   * {@link RowFilter#cost}. It needs no index.
   */
  public static double guessCost(StoredColumn column, ValueSet set, DataType type) {
    return column instanceof CodedColumn coded ? guessCost(coded, coded.numbersOf(set, type)) : 0;
  }

  static double guessCost(CodedColumn column, LongSet numbers) {
    LongBounds extent = column.extent();
    if (extent.isEmpty()) {
      return 0;
    }
    double span = (double) extent.greatest() - (double) extent.least() + 1;
    double members = numbers.count(extent.least(), extent.greatest());
    double runs = numbers instanceof BitRange ? members * (1 - members / span) : 1;
    // Keys that lie close together share those misses.
    double sharing = Math.min(1, KEYS_PER_CACHE_LINE * members / span);
    return RUN_COST * (1 - sharing / 2) * runs + ROW_COST * column.rowCount() * members / span;
  }

  public int rowCount() {
    return rowCount;
  }

  /** What {@link #addTo} costs, in the unit of {@link RowFilter#cost}. */
  public double cost() {
    return RUN_COST / 2 * runCount + index.costOfRows(runs, runCount, rowCount);
  }

  /** Merges the bitmaps and row lists of all the keys. */
  public void addTo(RowBits rows) {
    index.addRows(runs, runCount, rows);
  }
}
