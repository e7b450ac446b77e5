package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.FieldProperties;

/** Doubles that were decimals of a few places, stored as counts of their last place. */
final class DecimalDoubleColumn extends StoredColumn {
  private final NumberColumn counts;
  private final double divisor;

  DecimalDoubleColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    counts = new NumberColumn(arrow, rowCount);
    divisor =
        (double) Decimals.powerOfTen(Integer.parseInt(arrow.property(FieldProperties.PLACES)));
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    LongVector read = (LongVector) counts.read(rows, DataType.BIGINT);
    long[] units = read.values();
    double[] values = new double[read.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (double) units[i];
    }
    // A loop of its own, which C2 vectorizes.
    for (int i = 0; i < values.length; i++) {
      values[i] /= divisor;
    }
    return new DoubleVector(values, values.length, read.nulls());
  }

  /** The doubles rise with the counts, so a range of doubles is a range of counts. */
  @Override
  public RowFilter test(ValueSet set, DataType type) {
    if (!(set instanceof RangeSet ranges)) {
      return super.test(set, type);
    }
    LongSet.Runs runs = new LongSet.Runs();
    for (Range range : ranges.ranges()) {
      LongBounds bits = DoubleColumn.orderedBitsOf(range);
      long first = firstAbove(bits.least() == Long.MIN_VALUE ? Long.MIN_VALUE : bits.least() - 1);
      long end = firstAbove(bits.greatest());
      if (first < end) {
        runs.add(first, end - 1);
      }
    }
    return new CodedColumnFilter(counts, runs.build(), set.containsNull());
  }

  /**
   * The least number of the column's extent whose double is above these ordered bits, or the one
   * after the extent.
   */
  private long firstAbove(long orderedBits) {
    long factor = counts.factorTo(DataType.BIGINT);
    long low = counts.extent().least();
    long high = counts.extent().greatest() + 1;
    while (low < high) {
      long middle = (low + high) >> 1;
      if (RowSorter.orderedBits((double) (middle * factor) / divisor) > orderedBits) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
