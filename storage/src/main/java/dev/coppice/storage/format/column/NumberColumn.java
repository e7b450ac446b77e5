package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.codes.BitPackedCodes;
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
    int shift = shiftTo(type);
    if (fitsLong(shift)) {
      return numbers(rows, Decimals.powerOfTen(shift), type);
    }
    return WideColumn.shift(WideVector.of(numbers(rows)), shift, type);
  }

  @Override
  public boolean sumsAnyRun(DataType type) {
    return codes() instanceof BitPackedCodes && sumFits(type, rowCount());
  }

  @Override
  public @Nullable SumVector sum(SelectionVector rows, DataType type) {
    if (!sumFits(type, rows.size())) {
      return null;
    }
    long codeSum;
    if (rows.isRun() && codes() instanceof BitPackedCodes packed) {
      codeSum = packed.sum(rows.runStart(), rows.size());
    } else if (codes().fitInts() && rows.suitsMask(0.3 * codes().laneBytes(), codes())) {
      codeSum =
          codes().sum(rows.runStart(), 8 * rows.flagBytes(), rows.lanes(), rows.maskAsFlags());
    } else {
      return null;
    }
    // A NULL has code 0.
    int count = validity().countValues(rows);
    long sum = (codeSum + base() * count) * factorTo(type);
    return count == 0
        ? null
        : new SumVector(new LongVector(type, new long[] {sum}, 1, null), count);
  }

  private boolean sumFits(DataType type, int count) {
    return fitsLong(shiftTo(type))
        && bits(factorTo(type)) + LongVector.bitsOf(count) <= LongVector.ALL_BITS;
  }

  private int bits(long factor) {
    LongBounds bounds = bounds(factor);
    return Math.max(LongVector.bitsOf(bounds.least()), LongVector.bitsOf(bounds.greatest()));
  }

  @Override
  public boolean isPacked(DataType type) {
    return codes().fitInts() && fitsLong(shiftTo(type));
  }

  /** What turns a number into a count of the type's unit, which must fit a long. */
  long factorTo(DataType type) {
    return Decimals.powerOfTen(shiftTo(type));
  }

  /** Only a column of zeros and NULLs is stored at a scale that it does not need. */
  private int shiftTo(DataType type) {
    return Math.max(0, type.scale() - scale);
  }

  private boolean fitsLong(int shift) {
    return shift <= Decimals.LONG_DIGITS
        && extent().least() >= Long.MIN_VALUE / Decimals.powerOfTen(shift)
        && extent().greatest() <= Long.MAX_VALUE / Decimals.powerOfTen(shift);
  }
}
