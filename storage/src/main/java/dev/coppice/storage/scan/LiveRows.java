package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.index.RowBits;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Passes the rows of a segment that have not been deleted, for one thread. */
final class LiveRows implements RowFilter {
  private final ImmutableRoaringBitmap deleted;
  private final int rowCount;
  private final RowBits isDeleted;

  LiveRows(Segment segment) {
    deleted = segment.deleted();
    rowCount = segment.rowCount();
    isDeleted = RowBits.of(deleted, rowCount);
  }

  @Override
  public Overlap overlapOfBlockAt(int row) {
    int first = row - row % BLOCK_ROWS;
    int end = Math.min(rowCount, first + BLOCK_ROWS);
    long gone = deleted.rangeCardinality(first, end);
    return gone == 0 ? Overlap.ALL : gone == end - first ? Overlap.NONE : Overlap.SOME;
  }

  @Override
  public void narrow(SelectionVector rows) {
    isDeleted.removeFrom(rows);
  }
}
