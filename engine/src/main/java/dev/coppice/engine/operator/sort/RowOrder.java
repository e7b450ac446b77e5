package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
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
    Arrays.setAll(positions, row -> first + row);
    return rows.plus(List.of(new LongVector(POSITION.type(), positions, positions.length, null)));
  }

  public boolean hasKeys() {
    return !keys.isEmpty();
  }

  /**
   * The row numbers in this order, with ties left as they were: one stable radix sort for each key,
   * the last key first.
   */
  public int[] sort(Batch batch) {
    int[] rows = RowNumbers.range(0, batch.size());
    for (int at = keys.size() - 1; at >= 0; at--) {
      YieldPoint.pass();
      Key key = keys.get(at);
      Vector column = batch.column(key.position());
      rows = RowSorter.byKey(sortKeys(column, key.descending()), rows);
      if (column.nulls() != null) {
        long[] sides = new long[column.size()];
        Arrays.setAll(sides, row -> column.isNull(row) == key.nullsFirst() ? 0 : 1);
        rows = RowSorter.byKey(sides, rows);
      }
    }
    return rows;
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

  /** Longs in the same order as the values, all alike where they are NULL. */
  private static long[] sortKeys(Vector column, boolean descending) {
    long[] keys = new long[column.size()];
    if (column instanceof LongVector longs) {
      long filler = LongBounds.of(longs, 0, keys.length).least();
      Arrays.setAll(keys, row -> longs.isNull(row) ? filler : longs.values()[row]);
    } else {
      int[] ranks = Ranking.of(column).ranks();
      Arrays.setAll(keys, row -> ranks[row]);
    }
    for (int row = 0; descending && row < keys.length; row++) {
      keys[row] = ~keys[row];
    }
    return keys;
  }
}
