package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.BloomFilter;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.segment.OpenSegment;

/**
 * Drops rows that a join above will find no match for. The join tests the rest again, so this may
 * let any row through, and does where testing does not pay.
 *
 * @param type the column's working type
 */
public record BloomPredicate(int ordinal, int position, DataType type, BloomFilter keys)
    implements ScanPredicate {
  /** If more of a chunk's rows pass, the test has cost more than it saves the join. */
  private static final double MOST_PASSING = 0.4;

  private static final int CHUNKS_TO_REST = 31;

  @Override
  public Overlap overlap(Segment segment) {
    return Overlap.SOME;
  }

  @Override
  public RowFilter test(OpenSegment open) {
    StoredColumn column = open.column(position);
    // A join looks up each entry of a dictionary only once, which is quicker than this.
    return type.isText() && column instanceof CodedColumn ? unused -> {} : new Test(column);
  }

  private final class Test implements RowFilter {
    private final StoredColumn column;
    private int[] passed = new int[0];
    private int resting;

    Test(StoredColumn column) {
      this.column = column;
    }

    @Override
    public double cost() {
      return type.isText() ? 20 : 4;
    }

    @Override
    public void narrow(SelectionVector rows) {
      if (resting > 0) {
        resting--;
        return;
      }
      Vector values = column.read(rows, type);
      passed = passed.length < rows.size() ? new int[rows.size()] : passed;
      int count =
          keys.select(
              type.kind() == TypeKind.CHAR ? ((TextVector) values).withoutPadding() : values,
              passed);
      if (count > MOST_PASSING * rows.size()) {
        resting = CHUNKS_TO_REST;
        return;
      }
      for (int at = 0; at < count; at++) {
        passed[at] = rows.row(passed[at]);
      }
      rows.setListed(passed, 0, count);
    }
  }
}
