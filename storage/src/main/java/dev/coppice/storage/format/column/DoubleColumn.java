package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import java.nio.DoubleBuffer;

/** Doubles, as they are. */
final class DoubleColumn extends StoredColumn {
  private final DoubleBuffer values;

  DoubleColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    values = arrow.part(ColumnPart.VALUES).asDoubleBuffer();
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    double[] read = new double[rows.size()];
    if (rows.isRun()) {
      values.get(rows.row(0), read);
    } else {
      int[] listed = rows.rowNumbers();
      for (int i = 0; i < read.length; i++) {
        read[i] = values.get(listed[i]);
      }
    }
    return new DoubleVector(read, read.length, validity().nullsAt(rows));
  }

  /** Ranges of doubles are ranges of their ordered bits. */
  @Override
  public RowFilter test(ValueSet set, DataType type) {
    if (!(set instanceof RangeSet ranges) || (set.containsNull() && validity().hasNulls())) {
      return super.test(set, type);
    }
    LongSet.Runs runs = new LongSet.Runs();
    for (Range range : ranges.ranges()) {
      LongBounds bits = orderedBitsOf(range);
      if (!bits.isEmpty()) {
        runs.add(bits.least(), bits.greatest());
      }
    }
    LongSet members = runs.build();
    Range only = ranges.ranges().size() == 1 ? ranges.ranges().get(0) : Range.ALL;
    double low = only.low() instanceof Number end ? end.doubleValue() : Double.NEGATIVE_INFINITY;
    double high = only.high() instanceof Number end ? end.doubleValue() : Double.POSITIVE_INFINITY;
    return new RowFilter() {
      @Override
      public double cost() {
        return 3;
      }

      @Override
      public void narrow(SelectionVector rows) {
        if (rows.isRun() && areAllOutside(rows.row(0), rows.size(), low, high)) {
          rows.clear();
          return;
        }
        int[] listed = rows.listed();
        long[] bits = new long[rows.size()];
        for (int at = 0; at < bits.length; at++) {
          bits[at] = RowSorter.orderedBits(values.get(listed[at]));
        }
        rows.keepFirst(members.keep(bits, bits.length, listed));
        validity().dropNulls(rows);
      }
    };
  }

  static LongBounds orderedBitsOf(Range range) {
    return new LongBounds(
        range.low() instanceof Number from
            ? RowSorter.orderedBits(from.doubleValue()) + (range.includesLow() ? 0 : 1)
            : Long.MIN_VALUE,
        range.high() instanceof Number to
            ? RowSorter.orderedBits(to.doubleValue()) - (range.includesHigh() ? 0 : 1)
            : Long.MAX_VALUE);
  }

  /** The quick way past a run that a narrow range rules out. NaN is never known to be outside. */
  private boolean areAllOutside(int first, int count, double low, double high) {
    for (int row = first; row < first + count; row++) {
      double value = values.get(row);
      if (!(value < low || value > high)) {
        return false;
      }
    }
    return true;
  }
}
