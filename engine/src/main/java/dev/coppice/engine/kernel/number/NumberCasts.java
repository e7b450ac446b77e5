package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.util.function.IntFunction;

/** Casts between numbers. They round half away from zero. */
public final class NumberCasts {
  /** A double holds every whole number up to this one. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  /** A double that is written with no more places becomes a NUMBER without being printed. */
  private static final int SHORT_PLACES = 6;

  private static final long PIECE = (1L << 43) - 1;

  private NumberCasts() {}

  public static Vector rescale(
      Vector numbers, DataType type, IntFunction<CoppiceException> tooLarge) {
    LongVector inLongs = LongLoops.rescale(numbers, type);
    if (inLongs != null) {
      return holdsAll(type, numbers.type()) ? inLongs : NumericRange.check(inLongs, tooLarge);
    }
    WideVector wide = WideVector.of(numbers);
    ExactBuilder result = new ExactBuilder(type, numbers.size(), numbers.nulls(), tooLarge);
    Int128 value = new Int128();
    for (int row = 0; row < numbers.size(); row++) {
      if (result.wants(row)) {
        result.set(row, value, value.load(wide, row));
      }
    }
    return result.build();
  }

  private static boolean holdsAll(DataType type, DataType source) {
    return (type.isDecimal() || source.isInteger())
        && type.scale() >= source.scale()
        && NumericRange.wholeDigits(type) >= NumericRange.wholeDigits(source);
  }

  public static Vector toDouble(Vector numbers) {
    double[] values = new double[numbers.size()];
    if (numbers instanceof LongVector longs) {
      long[] units = longs.values();
      for (int row = 0; row < values.length; row++) {
        values[row] = toDouble(units[row], numbers.type().scale());
      }
    } else {
      WideVector wide = (WideVector) numbers;
      Int128 value = new Int128();
      for (int row = 0; row < values.length; row++) {
        if (!wide.isNull(row)) {
          int scale = value.load(wide, row);
          values[row] = toDouble(value.high(), value.low(), scale);
        }
      }
    }
    return new DoubleVector(values, values.length, numbers.nulls());
  }

  /** The nearest double. One division finds it as long as both of its operands are exact. */
  public static double toDouble(long units, int scale) {
    if (scale == 0) {
      return (double) units;
    }
    return scale <= Decimals.LONG_DIGITS && units >= -EXACT_IN_DOUBLE && units <= EXACT_IN_DOUBLE
        ? (double) units / (double) Decimals.powerOfTen(scale)
        : toDouble(units >> 63, units, scale);
  }

  /** Divides in twice a double's precision, which settles all but results very near a half. */
  private static double toDouble(long high, long low, int scale) {
    if (scale <= Decimals.LONG_DIGITS) {
      long magnitudeLow = high < 0 ? -low : low;
      long magnitudeHigh = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
      // Three pieces of at most 43 bits, each exact; then their sum, and what rounding took from
      // it.
      double top = (double) (magnitudeHigh >>> 22) * 0x1p86;
      double middle = (double) ((magnitudeHigh << 21 | magnitudeLow >>> 43) & PIECE) * 0x1p43;
      double upper = top + middle;
      double lower = (middle - (upper - top)) + (double) (magnitudeLow & PIECE);
      double sum = upper + lower;
      double lost = lower - (sum - upper);
      double unit = (double) Decimals.powerOfTen(scale);
      double quotient = sum / unit;
      double correction = (Math.fma(-quotient, unit, sum) + lost) / unit;
      double nearest = quotient + correction * (1 + 1e-9);
      if (nearest == quotient + correction * (1 - 1e-9)) {
        return high < 0 ? -nearest : nearest;
      }
    }
    return new BigDecimal(Decimals.toBigInteger(high, low), scale).doubleValue();
  }

  /** Takes each double as it is written, so that 0.1 stays 0.1 and 1.005 rounds to 1.01. */
  public static Vector fromDouble(
      DoubleVector numbers, DataType type, IntFunction<CoppiceException> tooLarge) {
    ExactBuilder result = new ExactBuilder(type, numbers.size(), numbers.nulls(), tooLarge);
    int scale = type.isFloating() ? SHORT_PLACES : type.scale();
    double unitsInOne = BigDecimal.ONE.movePointRight(scale).doubleValue();
    Int128 units = new Int128();
    for (int row = 0; row < numbers.size(); row++) {
      if (result.wants(row)) {
        double value = numbers.values()[row];
        double scaled = value * unitsInOne;
        double nearest = Math.rint(scaled);
        // Small, and far from a half: the error of the multiplication cannot change the result.
        boolean isNear =
            type.isFloating() ? nearest / unitsInOne == value : Math.abs(scaled - nearest) < 0.45;
        if (Math.abs(scaled) < 1e14
            && (isNear || (!type.isFloating() && scale <= Decimals.LONG_DIGITS))) {
          nearest =
              isNear ? nearest : Math.rint(Rounding.NEAREST.approximate(value, scale) * unitsInOne);
          result.set(row, units.set((long) nearest), scale);
        } else if (Double.isFinite(value)) {
          result.set(row, BigDecimal.valueOf(value));
        } else {
          throw tooLarge.apply(row);
        }
      }
    }
    return result.build();
  }
}
