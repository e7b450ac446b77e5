package dev.coppice.engine.kernel.number;

import dev.coppice.engine.kernel.number.Fraction.Operator;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The usual case of a {@link Fraction}: a long over a long. A double guesses the places, and the
 * remainder, which is small enough to survive wrapping around, puts the guess right.
 */
public final class LongQuotients {
  /** A guess is off by less than 2^9, and twice so many divisors must fit a long. */
  private static final long GREATEST_DIVISOR = 1L << 52;

  private static final LongBounds ZERO = new LongBounds(0, 0);
  private static final long LEAST_DIGITS = Decimals.powerOfTen(Fraction.QUOTIENT_DIGITS - 1);

  /** With such a divisor, doubles find both the places and their rounding. */
  public static final int SMALL_DIVISOR_BITS = 39;

  /**
   * More than the error of a guess's correction, and less than its distance from any other half.
   */
  private static final double NUDGE = 0x1p-41;

  private final LongVector above;
  private final LongVector below;
  private final long[] dividends;
  private final long[] divisors;

  /** The scale of the plain quotient of the two counts. */
  private final int scale;

  private final ExactBuilder result;
  private final boolean floats;
  private final double unit;
  private final Int128 quotient = new Int128();

  private LongQuotients(LongVector dividends, LongVector divisors, ExactBuilder result) {
    this.above = dividends;
    this.below = divisors;
    this.dividends = dividends.values();
    this.divisors = divisors.values();
    this.scale = dividends.type().scale() - divisors.type().scale();
    this.result = result;
    floats = result.type().isFloating();
    unit = Math.pow(10, -scale);
  }

  /** Null unless the factors divide, and both their products fit longs. */
  static @Nullable LongQuotients of(
      List<Vector> factors, List<Operator> operators, ExactBuilder result) {
    LongVector above =
        operators.contains(Operator.DIVIDE_DIVISOR)
            ? null
            : product(factors, operators, Operator.MULTIPLY);
    LongVector below = above == null ? null : product(factors, operators, Operator.DIVIDE);
    return above == null || below == null ? null : new LongQuotients(above, below, result);
  }

  private static @Nullable LongVector product(
      List<Vector> factors, List<Operator> operators, Operator operator) {
    LongVector product = null;
    for (int at = 0; at < factors.size(); at++) {
      if (operators.get(at) != operator) {
        continue;
      }
      if (!(factors.get(at) instanceof LongVector factor) || factor.type().isFloating()) {
        return null;
      } else if (product == null) {
        product = factor;
      } else {
        DataType type = DataType.widestDecimal(product.type().scale() + factor.type().scale());
        product = type.isFloating() ? null : LongLoops.multiply(product, factor, type);
        if (product == null) {
          return null;
        }
      }
    }
    return product;
  }

  /** All the quotients, from a loop without branches; null unless every row suits that. */
  @Nullable Vector ofSmallNumbers() {
    int shift = result.type().scale() - scale;
    if (floats
        || shift < 0
        || shift > Decimals.LONG_DIGITS
        || LongLoops.within(above, LongVector.ALL_BITS - 1) == null
        || LongLoops.within(below, SMALL_DIVISOR_BITS) == null) {
      return null;
    }
    for (int row = 0; below.bounds().encloses(ZERO) && row < below.size(); row++) {
      if (divisors[row] == 0 && result.wants(row)) {
        return null;
      }
    }
    divide(dividends, divisors, Decimals.powerOfTen(shift), result.highs(), result.lows());
    return result.build();
  }

  private static void divide(
      long[] dividends, long[] divisors, long power, long[] highs, long[] lows) {
    for (int row = 0; row < lows.length; row++) {
      long divisor = divisors[row] == 0 ? 1 : divisors[row];
      long whole = dividends[row] / divisor;
      long fraction = fraction(dividends[row] - whole * divisor, divisor, power);
      lows[row] = whole * power + fraction;
      highs[row] = Int128.multiplyAddHigh(whole, power, fraction);
    }
  }

  /**
   * A remainder times a power of ten, over its divisor, rounded half away from zero. The divisor
   * has at most {@link #SMALL_DIVISOR_BITS}.
   */
  public static long fraction(long remainder, long divisor, long power) {
    double inverse = 1.0 / (double) divisor;
    double size = (double) remainder * inverse;
    long guess = (long) (size * (double) power);
    double left = (double) (remainder * power - guess * divisor);
    return guess + (long) Math.rint(left * inverse + Math.copySign(NUDGE, size));
  }

  /** Sets the row's result, if it can. */
  boolean fits(int row) {
    long dividend = dividends[row] < 0 ? -dividends[row] : dividends[row];
    long divisor = divisors[row] < 0 ? -divisors[row] : divisors[row];
    if (dividend < 0 || divisor <= 0 || divisor > GREATEST_DIVISOR) {
      return false;
    }
    int places = floats ? DataType.QUOTIENT_PLACES : result.type().scale();
    double size = floats && dividend > 0 ? unit * (double) dividend / (double) divisor : 1;
    for (; size < 0.1; size *= 10) {
      places++;
    }
    int shift = places - scale;
    for (; shift > Decimals.LONG_DIGITS && dividend <= Long.MAX_VALUE / 10; shift--) {
      dividend *= 10;
    }
    if (shift < 0 || shift > Decimals.LONG_DIGITS || size > 1e17) {
      return false;
    }
    long power = Decimals.powerOfTen(shift);
    long whole = dividend / divisor;
    long rest = dividend - whole * divisor;
    long fraction = (long) ((double) rest * (double) power / (double) divisor);
    long remainder = rest * power - fraction * divisor;
    fraction += Math.floorDiv(2 * remainder + divisor, 2 * divisor);
    long low = whole * power + fraction;
    long high = Int128.multiplyAddHigh(whole, power, fraction);
    // Near a power of ten, the double may have miscounted the zeros.
    boolean hasItsDigits =
        high != 0
            || low < 0
            || (low > LEAST_DIGITS
                && (places == DataType.QUOTIENT_PLACES || low < 10 * LEAST_DIGITS));
    if (floats && dividend > 0 && !hasItsDigits) {
      return false;
    }
    quotient.set(high, low, false);
    if ((dividends[row] ^ divisors[row]) < 0) {
      quotient.negate();
    }
    result.set(row, quotient, places);
    return true;
  }
}
