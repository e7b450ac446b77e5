package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** An order of the rows of batches with one layout. */
public final class RowOrder {
  /** A last column that numbers the rows, so that it can break ties. */
  public static final Variable POSITION = new Variable(-1, "position", DataType.BIGINT);

  private record Key(int position, boolean descending, boolean nullsFirst) {
    int compare(Vector left, int row, Vector right, int otherRow) {
      if (left.isNull(row) || right.isNull(otherRow)) {
        return Boolean.compare(left.isNull(row), right.isNull(otherRow)) * (nullsFirst ? -1 : 1);
      }
      return descending ? right.compare(otherRow, left, row) : left.compare(row, right, otherRow);
    }

    /** Marks those of some rows that come before a bound, keeps those that tie, and counts them. */
    int split(Vector values, Vector bound, int[] rows, int count, BitSet before) {
      int left = bound.isNull(0) ? count : dropLater(values, bound, rows, count);
      IntUnaryOperator orderOfRow = comparisonWith(bound, values, left);
      int tied = 0;
      for (int at = 0; at < left; at++) {
        int order = orderOfRow.applyAsInt(rows[at]);
        if (order < 0) {
          before.set(rows[at]);
        } else if (order == 0) {
          rows[tied++] = rows[at];
        }
      }
      return tied;
    }

    /** Texts that many rows share are compared once. */
    private IntUnaryOperator comparisonWith(Vector bound, Vector values, int rowCount) {
      if (!(values instanceof TextVector text) || text.entries().size() > rowCount / 2) {
        return row -> compare(values, row, bound, 0);
      }
      Vector entries = TextVector.plain(text.type(), text.entries(), null);
      int[] orders = new int[entries.size()];
      Arrays.setAll(orders, entry -> compare(entries, entry, bound, 0));
      int[] codes = text.codes();
      return row -> text.isNull(row) ? compare(text, row, bound, 0) : orders[codes[row]];
    }

    /** The quick way past most batches. */
    boolean areAllLater(Vector values, Vector bound) {
      if (!(values instanceof LongVector longs && bound instanceof LongVector limit)
          || bound.isNull(0)
          || (nullsFirst && values.nulls() != null)) {
        return false;
      }
      long[] all = longs.values();
      long flip = descending ? -1 : 0;
      long last = limit.values()[0] ^ flip;
      for (int row = 0; row < longs.size(); row++) {
        if ((all[row] ^ flip) <= last) {
          return false;
        }
      }
      return true;
    }

    /** Quickly drops numbers that come after the bound, as nearly all do. */
    private int dropLater(Vector values, Vector bound, int[] rows, int count) {
      boolean[] nulls = nullsFirst ? values.nulls() : null;
      int left = 0;
      if (values instanceof LongVector longs && bound instanceof LongVector limit) {
        long[] all = longs.values();
        long flip = descending ? -1 : 0;
        long last = limit.values()[0] ^ flip;
        for (int at = 0; at < count; at++) {
          int row = rows[at];
          if ((all[row] ^ flip) <= last || (nulls != null && nulls[row])) {
            rows[left++] = row;
          }
        }
        return left;
      } else if (values instanceof DoubleVector doubles) {
        double[] all = doubles.values();
        double sign = descending ? -1 : 1;
        double last = sign * ((DoubleVector) bound).values()[0];
        for (int at = 0; at < count; at++) {
          int row = rows[at];
          // NaN is kept.
          boolean isLater = sign * all[row] > last;
          if (!isLater || (nulls != null && nulls[row])) {
            rows[left++] = row;
          }
        }
        return left;
      }
      return count;
    }
  }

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

  /** The rows that come before the one row of another batch, or perhaps tie with it, ascending. */
  int[] rowsBefore(Batch batch, Batch bound, boolean withTies) {
    Key first = keys.get(0);
    if (first.areAllLater(batch.column(first.position), bound.column(first.position))) {
      return new int[0];
    }
    int[] tied = RowNumbers.range(0, batch.size());
    int count = tied.length;
    BitSet before = new BitSet(count);
    for (int at = 0; at < keys.size() && count > 0; at++) {
      Key key = keys.get(at);
      count =
          key.split(batch.column(key.position), bound.column(key.position), tied, count, before);
    }
    for (int at = 0; withTies && at < count; at++) {
      before.set(tied[at]);
    }
    return before.stream().toArray();
  }

  /** Negative if the first row comes before the second, and 0 if they tie. */
  public int compare(Batch batch, int row, Batch other, int otherRow) {
    for (Key key : keys) {
      int order =
          key.compare(batch.column(key.position), row, other.column(key.position), otherRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }
}
