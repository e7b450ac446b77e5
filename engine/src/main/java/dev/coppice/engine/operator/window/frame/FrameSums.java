package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SUM and AVG by {@link PrefixSums}. Doubles are summed exactly and rounded once, as everywhere:
 * each is a whole number of some power of two, which is cut into two parts that are summed apart.
 */
final class FrameSums implements FrameFunction {
  /** A part of a double leaves room for so many bits more in another double. */
  private static final int SPARE_BITS = 10;

  private static final int GREATEST_EXPONENT = 900;

  private final PagedRows values;
  private final DataType argument;
  private final boolean isAverage;
  private final DataType type;
  private final PrefixSums counts;
  private final int partBits;

  /** One for exact numbers. For doubles the high parts and the low, once a unit has been chosen. */
  private List<PrefixSums> parts = List.of();

  /** The unit of the low parts of doubles is two to this power. */
  private int unit;

  private boolean hasSeenNulls;

  /**
   * All the values so far are multiples of two to the first power, and at most two to the second.
   */
  private int lowestBit = Integer.MAX_VALUE / 2;

  private int highestBit = Integer.MIN_VALUE / 2;

  FrameSums(PagedRows values, DataType argument, boolean isAverage, DataType type) {
    this.values = values;
    this.argument = argument;
    this.isAverage = isAverage;
    this.type = type;
    counts = PrefixSums.counting(values);
    partBits = Math.min(53 - SPARE_BITS, 62 - LongVector.bitsOf(values.size()));
  }

  /** Whether values of a type are summed as counts of their last place. */
  static boolean fitsLongs(DataType argument) {
    return argument.isExactNumber() && !argument.isFloating() && argument.kind() != TypeKind.DAYS;
  }

  static LongVector counts(long[] counts) {
    return new LongVector(DataType.BIGINT, counts, counts.length, null, Integer.SIZE - 1);
  }

  /** The rows whose count is 0. */
  private static boolean @Nullable [] empty(long[] counts) {
    boolean[] empty = null;
    for (int at = 0; at < counts.length; at++) {
      if (counts[at] == 0) {
        empty = empty == null ? new boolean[counts.length] : empty;
        empty[at] = true;
      }
    }
    return empty;
  }

  /** The SUM or AVG of exact numbers, from sums that are known to be right. */
  static Vector exact(
      long[] sums, long[] counts, DataType argument, boolean isAverage, DataType type) {
    DataType ofSums = isAverage ? DataType.widestDecimal(argument.scale()) : type;
    LongVector totals = new LongVector(ofSums, sums, sums.length, empty(counts)).measured();
    return isAverage ? ExactArithmetic.divide(totals, counts(counts).measured(), type) : totals;
  }

  @Override
  public @Nullable Vector of(List<FrameRuns> frames) {
    return argument.kind() == TypeKind.DOUBLE ? ofDoubles(frames) : ofLongs(frames);
  }

  private long[] countsOf(List<FrameRuns> frames) {
    return hasSeenNulls ? counts.of(frames) : FrameRuns.lengths(frames);
  }

  private @Nullable Vector ofLongs(List<FrameRuns> frames) {
    parts = parts.isEmpty() ? List.of(new PrefixSums(values, this::longsOf)) : parts;
    long[] sums = parts.get(0).of(frames);
    long[] counted = countsOf(frames);
    long allCounts = 0;
    for (long count : counted) {
      allCounts |= count;
    }
    return highestBit + LongVector.bitsOf(allCounts) > LongVector.ALL_BITS
        ? null
        : exact(sums, counted, argument, isAverage, type);
  }

  private long[] longsOf(Vector page) {
    hasSeenNulls |= page.nulls() != null;
    if (page instanceof LongVector longs) {
      highestBit =
          Math.max(
              highestBit, longs.bits() <= Integer.SIZE ? longs.bits() : longs.measured().bits());
      return longs.values();
    }
    highestBit = 2 * Long.SIZE;
    return ((WideVector) page).lows();
  }

  private @Nullable Vector ofDoubles(List<FrameRuns> frames) {
    parts = parts.isEmpty() ? partsAt(-partBits) : parts;
    long[] highs = parts.get(0).of(frames);
    while (lowestBit < unit || highestBit > unit + 2 * partBits) {
      int slack = 2 * partBits - (highestBit - lowestBit);
      if (slack < 0 || highestBit > GREATEST_EXPONENT || lowestBit < -GREATEST_EXPONENT) {
        return null;
      }
      parts = partsAt(lowestBit - slack / 2);
      highs = parts.get(0).of(frames);
    }
    long[] lows = parts.get(1).of(frames);
    long[] counted = countsOf(frames);
    double lowUnit = Math.scalb(1.0, unit);
    double highUnit = Math.scalb(1.0, unit + partBits + SPARE_BITS);
    double[] results = new double[lows.length];
    for (int at = 0; at < results.length; at++) {
      long high = highs[at] + (lows[at] >> partBits);
      long low =
          ((high & ((1L << SPARE_BITS) - 1)) << partBits) | (lows[at] & ((1L << partBits) - 1));
      // Both terms are exact, so the sum is rounded once.
      double sum = (double) (high >> SPARE_BITS) * highUnit + (double) low * lowUnit;
      results[at] = isAverage ? sum / (double) counted[at] : sum;
    }
    return new DoubleVector(results, results.length, empty(counted));
  }

  private List<PrefixSums> partsAt(int newUnit) {
    unit = newUnit;
    return List.of(new PrefixSums(values, this::highsOf), new PrefixSums(values, this::lowsOf));
  }

  private long[] highsOf(Vector page) {
    hasSeenNulls |= page.nulls() != null;
    double[] doubles = ((DoubleVector) page).values();
    double scale = Math.scalb(1.0, -unit - partBits);
    long[] highs = new long[page.size()];
    int lowest = lowestBit;
    int highest = highestBit;
    for (int row = 0; row < highs.length; row++) {
      double value = doubles[row];
      if (value != 0 && !page.isNull(row)) {
        int exponent = Math.getExponent(value);
        int zeros = Long.numberOfTrailingZeros(Double.doubleToRawLongBits(value) | (1L << 52));
        lowest = Math.min(lowest, exponent - 52 + zeros);
        highest = Math.max(highest, exponent + 1);
      }
      highs[row] = (long) (value * scale);
    }
    lowestBit = lowest;
    highestBit = highest;
    return highs;
  }

  private long[] lowsOf(Vector page) {
    double[] doubles = ((DoubleVector) page).values();
    double scale = Math.scalb(1.0, -unit - partBits);
    double perHigh = Math.scalb(1.0, partBits);
    long[] lows = new long[page.size()];
    for (int row = 0; row < lows.length; row++) {
      double highs = doubles[row] * scale;
      lows[row] = (long) ((highs - (double) (long) highs) * perHigh);
    }
    return lows;
  }
}
