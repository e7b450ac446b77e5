package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Collects exact results in 128 bits, checks them, and narrows them to longs if they all fit. */
public final class ExactBuilder {
  private final DataType type;
  private final long[] highs;
  private final long[] lows;
  private final boolean @Nullable [] nulls;
  private final IntFunction<CoppiceException> tooLarge;
  private final FloatingDecimal key = new FloatingDecimal();

  public ExactBuilder(
      DataType type, int size, boolean @Nullable [] nulls, IntFunction<CoppiceException> tooLarge) {
    this.type = type;
    this.highs = new long[size];
    this.lows = new long[size];
    this.nulls = nulls;
    this.tooLarge = tooLarge;
  }

  DataType type() {
    return type;
  }

  /** For a loop that sets all rows at once, to counts of the type's last place. */
  long[] highs() {
    return highs;
  }

  long[] lows() {
    return lows;
  }

  /** Whether the row needs a value, because it is not NULL. */
  public boolean wants(int row) {
    return nulls == null || !nulls[row];
  }

  /** Takes a count of {@code 10^-scale}, which it may change, and rounds it to the type. */
  public void set(int row, Int128 units, int scale) {
    if (!type.isFloating()) {
      units.shift(type.scale() - scale);
    }
    if (units.overflowed()) {
      throw tooLarge.apply(row);
    } else if (!type.isFloating()) {
      highs[row] = units.high();
      lows[row] = units.low();
    } else if (key.set(units.high(), units.low(), scale).encode()) {
      highs[row] = key.high();
      lows[row] = key.low();
    } else {
      set(row, units.toBigDecimal(scale));
    }
  }

  /** Rounds the value to the type. */
  public void set(int row, BigDecimal value) {
    if (type.isFloating()) {
      if (!FloatingDecimal.isInRange(value) || !key.set(FloatingDecimal.round(value)).encode()) {
        throw tooLarge.apply(row);
      }
      highs[row] = key.high();
      lows[row] = key.low();
      return;
    }
    // Scaling 1e999999999 or 1e-999999999 would take minutes.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      return;
    }
    if (wholeDigits > DataType.MAX_PRECISION - type.scale()) {
      throw tooLarge.apply(row);
    }
    BigInteger units = value.setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
    highs[row] = Decimals.highBits(units);
    lows[row] = units.longValue();
  }

  public Vector build() {
    WideVector wide = new WideVector(type, highs, lows, lows.length, nulls);
    return type.isFloating() ? wide : NumericRange.check(wide.narrowed(), tooLarge);
  }
}
