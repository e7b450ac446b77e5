package dev.coppice.storage.core.set;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts ranges on the number line of a discrete type, where no integer lies between 19 and 20. */
final class DiscreteRanges {
  static final BigDecimal LEAST_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
  static final BigDecimal GREATEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

  /** Beyond every value of every type, at every scale. */
  private static final BigDecimal FAR = BigDecimal.TEN.pow(400);

  /** A decimal of this many digits is the only one that rounds to its double. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(15);

  private DiscreteRanges() {}

  /** The least whole {@code n} for which {@code n / 10^scale} is in the range. */
  static BigDecimal first(Range range, DataType type, int scale) {
    if (range.low() == null) {
      return FAR.negate();
    }
    BigDecimal low = place(range.low(), type).scaleByPowerOfTen(scale);
    return range.includesLow()
        ? low.setScale(0, RoundingMode.CEILING)
        : low.setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE);
  }

  /** The greatest whole {@code n} for which {@code n / 10^scale} is in the range. */
  static BigDecimal last(Range range, DataType type, int scale) {
    if (range.high() == null) {
      return FAR;
    }
    BigDecimal high = place(range.high(), type).scaleByPowerOfTen(scale);
    return range.includesHigh()
        ? high.setScale(0, RoundingMode.FLOOR)
        : high.setScale(0, RoundingMode.CEILING).subtract(BigDecimal.ONE);
  }

  /**
   * The same values of the type, between ends that are counts of its unit and are included. The
   * result is empty if the range has no such value.
   */
  static Range inUnits(Range range, DataType type) {
    return new Range(
        range.low() == null ? null : first(range, type, type.scale()), range.low() != null,
        range.high() == null ? null : last(range, type, type.scale()), range.high() != null);
  }

  /**
   * The reverse of {@link #inUnits}, for counts of {@code 10^-scale}; empty if no value is left.
   */
  static Optional<Range> inValues(Range units, int scale, DataType type) {
    BigDecimal low = inwards(units.low(), scale, type, RoundingMode.CEILING);
    BigDecimal high = inwards(units.high(), scale, type, RoundingMode.FLOOR);
    BigDecimal limit =
        type.isDecimal() ? BigDecimal.ONE.scaleByPowerOfTen(type.precision() - type.scale()) : FAR;
    if (low.compareTo(high) > 0
        || low.compareTo(limit) >= 0
        || high.negate().compareTo(limit) >= 0) {
      return Optional.empty();
    }
    boolean hasLow = low.negate().compareTo(limit) < 0;
    boolean hasHigh = high.compareTo(limit) < 0;
    return Optional.of(
        new Range(
            hasLow ? Values.fromNumber(low, type) : null, hasLow,
            hasHigh ? Values.fromNumber(high, type) : null, hasHigh));
  }

  private static BigDecimal inwards(
      @Nullable Object units, int scale, DataType type, RoundingMode direction) {
    if (!(units instanceof BigDecimal count)) {
      return direction == RoundingMode.CEILING ? FAR.negate() : FAR;
    }
    BigDecimal number = count.movePointLeft(scale);
    return type.isFloating()
        ? FloatingDecimal.next(number, direction)
        : number.setScale(type.scale(), direction);
  }

  private static BigDecimal place(Object value, DataType type) {
    if (!(value instanceof Double inexact)) {
      return Values.toNumber(value, type);
    }
    if (!Double.isFinite(inexact)) {
      return inexact < 0 ? FAR.negate() : FAR;
    }
    BigDecimal exact = new BigDecimal(inexact);
    BigDecimal rounded = exact.round(DOUBLE_DIGITS);
    return rounded.doubleValue() == inexact ? rounded : exact;
  }
}
