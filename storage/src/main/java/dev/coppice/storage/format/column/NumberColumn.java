package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import org.jspecify.annotations.Nullable;

/**
 * Values of a discrete type, less a common power of ten: 1500 and 2500 are 15 and 25 at scale -2.
 */
final class NumberColumn extends CodedColumn {
  private final int scale;

  NumberColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    scale = Integer.parseInt(arrow.property(FieldProperties.SCALE));
  }

  @Override
  public LongSet numbersOf(ValueSet set, DataType type) {
    return set.atScale(scale);
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    if (type.isFloating()) {
      return WideColumn.floating(numbers(rows), scale);
    }
    // Only a column of zeros and NULLs is stored at a scale that it does not need.
    int shift = Math.max(0, type.scale() - scale);
    if (shift <= Decimals.LONG_DIGITS && fitsLong(Decimals.powerOfTen(shift))) {
      long factor = Decimals.powerOfTen(shift);
      return new LongVector(
          type,
          codes().readLongs(rows, base(), factor),
          rows.size(),
          validity().nullsAt(rows),
          bits(factor));
    }
    return WideColumn.shift(WideVector.of(numbers(rows)), shift, type);
  }

  @Override
  public @Nullable SumVector sum(SelectionVector rows, DataType type) {
    int shift = Math.max(0, type.scale() - scale);
    long factor = Decimals.powerOfTen(Math.min(shift, Decimals.LONG_DIGITS));
    if (shift > Decimals.LONG_DIGITS
        || !fitsLong(factor)
        || bits(factor) + LongVector.bitsOf(rows.size()) > LongVector.ALL_BITS
        || validity().hasNulls()
        || !codes().fitInts()
        || !rows.suitsMask(0.1 * codes().width())) {
      return null;
    }
    long sum = (CodeSums.of(codes(), rows) + base() * rows.size()) * factor;
    return new SumVector(new LongVector(type, new long[] {sum}, 1, null), rows.size());
  }

  private int bits(long factor) {
    return extent().isEmpty()
        ? 0
        : Math.max(
            LongVector.bitsOf(extent().least() * factor),
            LongVector.bitsOf(extent().greatest() * factor));
  }

  private boolean fitsLong(long factor) {
    return extent().least() >= Long.MIN_VALUE / factor
        && extent().greatest() <= Long.MAX_VALUE / factor;
  }
}
