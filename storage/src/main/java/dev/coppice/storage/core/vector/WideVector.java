package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decimals of which some need more than a long: 128-bit counts of the last place or, in a floating
 * type, the keys of {@link FloatingDecimal}.
 */
public final class WideVector extends Vector {
  private final long[] highs;
  private final long[] lows;

  public WideVector(
      DataType type, long[] highs, long[] lows, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.highs = highs;
    this.lows = lows;
  }

  /** Any vector of exact numbers, in 128 bits. */
  public static WideVector of(Vector numbers) {
    if (numbers instanceof WideVector wide) {
      return wide;
    }
    long[] lows = ((LongVector) numbers).values();
    long[] highs = new long[numbers.size()];
    for (int row = 0; row < highs.length; row++) {
      highs[row] = lows[row] >> 63;
    }
    return new WideVector(numbers.type(), highs, lows, numbers.size(), numbers.nulls());
  }

  public long[] highs() {
    return highs;
  }

  public long[] lows() {
    return lows;
  }

  public BigInteger unscaled(int row) {
    return Decimals.toBigInteger(highs[row], lows[row]);
  }

  /** The same values as a {@link LongVector} if all of them fit one, or else this vector. */
  public Vector narrowed() {
    for (int row = 0; row < size(); row++) {
      if (!Decimals.fitsLong(highs[row], lows[row]) && !isNull(row)) {
        return this;
      }
    }
    return new LongVector(type(), lows, size(), nulls());
  }

  @Override
  Object valueAt(int row) {
    return type().isFloating()
        ? new FloatingDecimal().decode(highs[row], lows[row]).stripZeros().toBigDecimal()
        : new BigDecimal(unscaled(row), type().scale());
  }

  @Override
  public WideVector take(int[] rows, int count) {
    return new WideVector(
        type(),
        RowNumbers.take(highs, rows, count),
        RowNumbers.take(lows, rows, count),
        count,
        takeNulls(rows, count));
  }

  @Override
  public WideVector withNulls(boolean @Nullable [] nulls) {
    return new WideVector(type(), highs, lows, size(), nulls);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    if (other instanceof WideVector wide) {
      return Decimals.compare(highs[row], lows[row], wide.highs[otherRow], wide.lows[otherRow]);
    }
    long value = ((LongVector) other).values()[otherRow];
    return Decimals.compare(highs[row], lows[row], value >> 63, value);
  }

  @Override
  public long bytes() {
    return 17L * size();
  }
}
