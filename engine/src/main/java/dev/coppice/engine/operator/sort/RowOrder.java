package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** An order of the rows of batches with one layout. */
public final class RowOrder {
  /** A last column that numbers the rows, so that it can break ties. */
  public static final Variable POSITION = new Variable(-1, "position", DataType.BIGINT);

  private record Key(int position, boolean descending, boolean nullsFirst) {}

  private final List<Key> keys;

  public RowOrder(List<Sort.Key> keys, BatchLayout layout) {
    this.keys =
        keys.stream()
            .map(by -> new Key(layout.positionOf(by.column()), by.descending(), by.nullsFirst()))
            .toList();
  }

  /** Adds {@link #POSITION} to some rows. */
  public static Batch withPositions(Batch rows, long first) {
    long[] positions = new long[rows.size()];
    for (int row = 0; row < positions.length; row++) {
      positions[row] = first + row;
    }
    return rows.plus(List.of(new LongVector(POSITION.type(), positions, positions.length, null)));
  }

  public boolean hasKeys() {
    return !keys.isEmpty();
  }

  /** The row numbers in this order, with ties left as they were. */
  public int[] sort(Batch batch) {
    List<RowSorter.Key> columns = new ArrayList<>(keys.size());
    for (Key key : keys) {
      columns.add(new RowSorter.Key(batch.column(key.position), key.descending, key.nullsFirst));
    }
    return RowSorter.order(columns, batch.size());
  }

  /** Negative if the first row comes before the second, and 0 if they tie. */
  public int compare(Batch batch, int row, Batch other, int otherRow) {
    for (Key key : keys) {
      Vector left = batch.column(key.position());
      Vector right = other.column(key.position());
      int order;
      if (left.isNull(row) || right.isNull(otherRow)) {
        order =
            Boolean.compare(left.isNull(row), right.isNull(otherRow)) * (key.nullsFirst() ? -1 : 1);
      } else {
        order =
            key.descending()
                ? right.compare(otherRow, left, row)
                : left.compare(row, right, otherRow);
      }
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
