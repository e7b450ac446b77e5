package dev.coppice.engine.accumulator.ordered;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a percentile lies among some sorted values, and how a continuous one is interpolated. */
public final class Percentile {
  /** With so many places, a fraction of any number of rows can be computed in longs. */
  private static final int FEW_PLACES = 6;

  private final DataType type;
  private final boolean isContinuous;
  private final BigDecimal fraction;

  /** The fraction's units, and how many of them make 1; zeros if it has more than a few places. */
  private final long numerator;

  private final long denominator;

  /** The type is that of the results. */
  Percentile(DataType type, boolean isContinuous, BigDecimal fraction) {
    this.type = type;
    this.isContinuous = isContinuous;
    this.fraction = fraction.stripTrailingZeros();
    boolean isShort = this.fraction.scale() <= FEW_PLACES;
    numerator = isShort ? this.fraction.unscaledValue().longValueExact() : 0;
    denominator = isShort ? Decimals.powerOfTen(this.fraction.scale()) : 0;
  }

  /** The fraction that a row asks for, which must be 0 to 1. */
  public static BigDecimal fractionAt(Vector fractions, int row) {
    Number given = (Number) requireNonNull(fractions.get(row));
    if (Values.compare(given, 0L) < 0 || Values.compare(given, 1L) > 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "the fraction of a percentile must be 0 to 1, not " + Values.toSql(given));
    }
    return given instanceof Double value
        ? BigDecimal.valueOf(value)
        : Values.toNumber(given, fractions.type());
  }

  /** Among one or more values, the place from 0 of the last that does not come after it. */
  public long rank(long size) {
    if (denominator > 0) {
      return isContinuous
          ? numerator * (size - 1) / denominator
          : Math.max(0, numerator * size - 1) / denominator;
    }
    return isContinuous
        ? times(size - 1).longValue()
        : times(size).setScale(0, RoundingMode.CEILING).longValue() - 1;
  }

  /** Whether it lies between the value at its {@link #rank} and the next. */
  public boolean liesBetween(long size) {
    return isContinuous && (denominator > 0 ? remainder(size) > 0 : weight(size).signum() > 0);
  }

  /**
   * The results for some groups, which are NULL where the lows are.
   *
   * @param lows the values at the ranks
   * @param highs the next values where it lies between two, and elsewhere the lows
   */
  public Vector results(Vector lows, Vector highs, long[] sizes) {
    if (!isContinuous) {
      return lows;
    } else if (denominator > 0 && lows instanceof DoubleVector from) {
      double[] points = new double[lows.size()];
      double[] to = ((DoubleVector) highs).values();
      for (int at = 0; at < points.length; at++) {
        points[at] =
            interpolate(from.values()[at], to[at], remainder(sizes[at]) / (double) denominator);
      }
      return new DoubleVector(points, points.length, lows.nulls());
    }
    Vector exact =
        lows instanceof LongVector from && highs instanceof LongVector to
            ? inLongs(from, to, sizes)
            : null;
    if (exact != null) {
      return exact;
    }
    List<@Nullable Object> points = new ArrayList<>(lows.size());
    for (int at = 0; at < lows.size(); at++) {
      YieldPoint.passAt(at);
      Object low = lows.get(at);
      points.add(low == null ? null : between(low, requireNonNull(highs.get(at)), sizes[at]));
    }
    return Vectors.of(type, points);
  }

  /** Null if the results have to be rounded, or may not fit. */
  private @Nullable Vector inLongs(LongVector lows, LongVector highs, long[] sizes) {
    int places = type.scale() - lows.type().scale();
    if (denominator == 0
        || !type.isExactNumber()
        || type.isFloating()
        || places < fraction.scale()
        || places > Decimals.LONG_DIGITS) {
      return null;
    }
    long factor = Decimals.powerOfTen(places);
    int bits = Math.max(lows.measured().bits(), highs.measured().bits());
    if (bits + LongVector.bitsOf(factor) >= LongVector.ALL_BITS) {
      return null;
    }
    long[] points = new long[lows.size()];
    for (int at = 0; at < points.length; at++) {
      long weight = remainder(sizes[at]) * (factor / denominator);
      points[at] = lows.values()[at] * (factor - weight) + highs.values()[at] * weight;
    }
    return new LongVector(type, points, points.length, lows.nulls());
  }

  /** The result for one group. */
  Object between(Object from, Object to, long size) {
    BigDecimal weight = weight(size);
    if (from instanceof Double start && to instanceof Double end) {
      return interpolate(start, end, weight.doubleValue());
    }
    BigDecimal start = Values.toNumber(from, type);
    BigDecimal point = Values.toNumber(to, type).subtract(start).multiply(weight).add(start);
    point =
        type.isFloating()
            ? FloatingDecimal.round(point)
            : point.setScale(type.scale(), RoundingMode.HALF_UP);
    if (type.isFloating()
        ? !FloatingDecimal.isInRange(point)
        : point.precision() > DataType.MAX_PRECISION) {
      throw NumericRange.overflow("a percentile", type);
    }
    return Values.fromNumber(point, type);
  }

  private static double interpolate(double start, double end, double weight) {
    return Double.compare(start, end) == 0 ? start : start * (1 - weight) + end * weight;
  }

  private long remainder(long size) {
    return numerator * (size - 1) % denominator;
  }

  private BigDecimal weight(long size) {
    BigDecimal place = times(size - 1);
    return place.subtract(place.setScale(0, RoundingMode.FLOOR));
  }

  private BigDecimal times(long count) {
    return fraction.multiply(BigDecimal.valueOf(count));
  }
}
