package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a number goes when it loses digits. */
public enum Rounding {
  /** Halves go away from zero. */
  NEAREST(RoundingMode.HALF_UP),
  TOWARDS_ZERO(RoundingMode.DOWN),
  FLOOR(RoundingMode.FLOOR),
  CEILING(RoundingMode.CEILING);

  /** No DOUBLE and no decimal has a digit further than this from the point. */
  private static final int FARTHEST_PLACE = 400;

  private final RoundingMode mode;

  Rounding(RoundingMode mode) {
    this.mode = mode;
  }

  /** Whether a quotient's magnitude goes up by one. The remainder is that of the magnitudes. */
  boolean goesOutwards(boolean negative, long remainder, long divisor) {
    return switch (this) {
      case NEAREST -> remainder >= divisor - remainder;
      case TOWARDS_ZERO -> false;
      case FLOOR -> negative && remainder != 0;
      case CEILING -> !negative && remainder != 0;
    };
  }

  /** A quotient, without branches on the value. The divisor is positive, and at most 10^18. */
  public long divide(long value, long divisor) {
    long quotient = value / divisor;
    long rest = value - quotient * divisor;
    if (this == NEAREST) {
      return quotient + ((divisor - 1 - 2 * rest) >>> 63) - ((divisor - 1 + 2 * rest) >>> 63);
    }
    return quotient + (this == FLOOR ? rest >> 63 : this == CEILING ? -rest >>> 63 : 0);
  }

  /**
   * Rounds exact numbers.
   *
   * @param places how many to keep at each row; fewer than none rounds to tens, hundreds and so on
   * @param type has room for the places that are kept
   */
  public Vector exact(Vector numbers, long[] places, boolean @Nullable [] nulls, DataType type) {
    // Dropping digits adds at most one before the point, and the type has room for it.
    if (type.scale() < numbers.type().scale() && allEqual(places, numbers.size(), type.scale())) {
      LongVector rounded = LongLoops.rescale(numbers, type, this);
      if (rounded != null) {
        return rounded.withNulls(nulls);
      }
    }
    WideVector wide = WideVector.of(numbers);
    ExactBuilder result =
        new ExactBuilder(
            type,
            numbers.size(),
            nulls,
            row -> NumericRange.overflow(Values.toSql(numbers.get(row)) + ", rounded,", type));
    Int128 value = new Int128();
    for (int row = 0; row < numbers.size(); row++) {
      if (result.wants(row)) {
        int scale = value.load(wide, row);
        int kept = Math.min(scale, clamp(places[row]));
        value.dropDigits(scale - kept, this);
        result.set(row, value, kept);
      }
    }
    return result.build();
  }

  /** Rounds a DOUBLE as it is written, so that 1.005 goes to 1.01. */
  public double approximate(double value, long places) {
    return places == 0 ? whole(value) : atPlaces(value, places);
  }

  private double whole(double value) {
    if (this == FLOOR || this == CEILING) {
      return this == FLOOR ? Math.floor(value) : Math.ceil(value);
    }
    double whole = value < 0 ? Math.ceil(value) : Math.floor(value);
    return this == NEAREST && Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
  }

  private double atPlaces(double value, long places) {
    if (places > 0 && places <= Decimals.LONG_DIGITS && (this == NEAREST || this == TOWARDS_ZERO)) {
      double unit = (double) Decimals.powerOfTen((int) places);
      double magnitude = Math.abs(value);
      // The product is inexact, so it only names the boundary. A boundary of up to 15 digits is
      // how its nearest double is written, so comparing the doubles compares what is written.
      double scaled = magnitude * unit;
      if (scaled < 1e14) {
        double below = this == NEAREST ? Math.floor(scaled) : Math.rint(scaled) - 1;
        double boundary = (below + (this == NEAREST ? 0.5 : 1)) / unit;
        return Math.copySign((magnitude >= boundary ? below + 1 : below) / unit, value) + 0.0;
      }
    }
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(clamp(places), mode).doubleValue()
        : value;
  }

  private static boolean allEqual(long[] places, int size, long wanted) {
    return Arrays.stream(places, 0, size).allMatch(each -> each == wanted);
  }

  private static int clamp(long places) {
    return (int) Math.max(-FARTHEST_PLACE, Math.min(FARTHEST_PLACE, places));
  }
}
