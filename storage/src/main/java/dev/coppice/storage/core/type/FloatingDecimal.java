package dev.coppice.storage.core.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.IntFunction;

/**
 * The values of a bare NUMBER: 34 significant digits or 10 places, whichever is more, from 10^-130
 * up to 10^28.
 *
 * <p>Data that needs at most 10 places runs as a plain decimal (see {@link
 * DataType#narrowedToScale}). Other data runs as 128-bit <em>keys</em>, one for each value and in
 * the order of the values, so that sorting, hashing and spilling take them for integers. A positive
 * value {@code digits / 10^scale}, written with all the digits that it may have, has the key {@code
 * (MAX_SCALE - scale) * 2^113 + digits}. Its negative has the negative key, and zero has 0.
 *
 * <p>An instance is a register that a loop reuses for each row.
 */
public final class FloatingDecimal {
  public static final int DIGITS = 34;
  public static final int PLACES = 10;
  public static final int WHOLE_DIGITS = DataType.MAX_PRECISION - PLACES;
  public static final int LEAST_EXPONENT = -130;
  public static final int MAX_SCALE = DIGITS - 1 - LEAST_EXPONENT;

  /** Where the scale starts in the upper half of a key. 34 digits fit below it. */
  private static final int SCALE_SHIFT = 113 - Long.SIZE;

  private static final BigInteger LEAST_DIGITS = BigInteger.TEN.pow(DIGITS - 1);
  private static final BigInteger IN_A_DECADE = LEAST_DIGITS.multiply(BigInteger.valueOf(9));

  /** How many positive values there are. */
  public static final BigInteger GREATEST_RANK =
      IN_A_DECADE
          .multiply(BigInteger.valueOf(MAX_SCALE - PLACES))
          .add(BigInteger.TEN.pow(DataType.MAX_PRECISION))
          .subtract(LEAST_DIGITS);

  private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(128);
  private static final BigInteger FIVE = BigInteger.valueOf(5);
  private static final Powers TENS = new Powers(BigInteger.TEN::pow);
  private static final Powers INVERSE_FIVES = new Powers(n -> FIVE.pow(n).modInverse(MODULUS));
  private static final Powers GREATEST_QUOTIENTS =
      new Powers(n -> MODULUS.shiftRight(1).subtract(BigInteger.ONE).divide(FIVE.pow(n)));

  /** A 128-bit number for each exponent from 0 to 38. */
  private static final class Powers {
    final long[] highs = new long[DataType.MAX_PRECISION + 1];
    final long[] lows = new long[highs.length];

    Powers(IntFunction<BigInteger> power) {
      for (int exponent = 0; exponent < highs.length; exponent++) {
        BigInteger value = power.apply(exponent);
        highs[exponent] = Decimals.highBits(value);
        lows[exponent] = value.longValue();
      }
    }
  }

  // The value is a sign and a magnitude, which counts units of 10^-scale.
  private boolean negative;
  private long high;
  private long low;
  private int scale;

  /** The nearest number with no more digits than a NUMBER keeps. It may be out of range. */
  public static BigDecimal round(BigDecimal value) {
    return round(value, RoundingMode.HALF_UP);
  }

  private static BigDecimal round(BigDecimal value, RoundingMode mode) {
    long places = Math.max(PLACES, DIGITS - ((long) value.precision() - value.scale()));
    return value.scale() > places ? value.setScale((int) places, mode) : value;
  }

  /** The next value of a NUMBER towards CEILING or FLOOR, unless the number is too large. */
  public static BigDecimal next(BigDecimal number, RoundingMode direction) {
    boolean isTiny = number.precision() - number.scale() <= LEAST_EXPONENT;
    return isTiny ? number.setScale(-LEAST_EXPONENT, direction) : round(number, direction);
  }

  /** The value that is so many values above zero, or below. */
  public static BigDecimal atRank(BigInteger rank) {
    if (rank.signum() <= 0) {
      return rank.signum() == 0 ? BigDecimal.ZERO : atRank(rank.negate()).negate();
    }
    BigInteger steps = rank.subtract(BigInteger.ONE);
    BigInteger decades = steps.divide(IN_A_DECADE).min(BigInteger.valueOf(MAX_SCALE - PLACES));
    return new BigDecimal(
        LEAST_DIGITS.add(steps.subtract(decades.multiply(IN_A_DECADE))),
        MAX_SCALE - decades.intValue());
  }

  /** Whether the value is neither too large for a NUMBER nor too near to zero. */
  public static boolean isInRange(BigDecimal value) {
    long wholeDigits = (long) value.precision() - value.scale();
    return value.signum() == 0 || (wholeDigits > LEAST_EXPONENT && wholeDigits <= WHOLE_DIGITS);
  }

  /** The upper half of the signed count or key. */
  public long high() {
    return negative ? ~high + (low == 0 ? 1 : 0) : high;
  }

  public long low() {
    return negative ? -low : low;
  }

  public int scale() {
    return scale;
  }

  public BigDecimal toBigDecimal() {
    return high == 0 && low >= 0
        ? BigDecimal.valueOf(low(), scale)
        : new BigDecimal(Decimals.toBigInteger(high(), low()), scale);
  }

  /** Takes a count of units of {@code 10^-scale}. */
  public FloatingDecimal set(long signedHigh, long signedLow, int scale) {
    negative = signedHigh < 0;
    high = signedHigh;
    low = signedLow;
    high = high();
    low = low();
    this.scale = scale;
    return this;
  }

  /** Takes a number of at most 38 digits. */
  public FloatingDecimal set(BigDecimal value) {
    BigDecimal brief =
        value.precision() > DataType.MAX_PRECISION ? value.stripTrailingZeros() : value;
    BigInteger units = brief.unscaledValue();
    return set(Decimals.highBits(units), units.longValue(), brief.scale());
  }

  /** Takes the value of a key, with all the places that it may have. */
  public FloatingDecimal decode(long keyHigh, long keyLow) {
    set(keyHigh, keyLow, 0);
    if ((high | low) != 0) {
      long index = Math.min(high >>> SCALE_SHIFT, MAX_SCALE - PLACES);
      high -= index << SCALE_SHIFT;
      scale = MAX_SCALE - (int) index;
    }
    return this;
  }

  /** Turns the value into its key; false if it is not a value of a NUMBER. */
  public boolean encode() {
    if ((high | low) == 0) {
      return true;
    }
    int wholeDigits = wholeDigits();
    if (wholeDigits <= LEAST_EXPONENT
        || wholeDigits > WHOLE_DIGITS
        || !rescale(Math.max(PLACES, DIGITS - wholeDigits))) {
      return false;
    }
    high += (long) (MAX_SCALE - scale) << SCALE_SHIFT;
    return true;
  }

  /** Drops the zeros that end the fraction. */
  public FloatingDecimal stripZeros() {
    for (int step = 32; step > 0; step /= 2) {
      if (scale >= step && Long.numberOfTrailingZeros(low) >= step) {
        rescale(scale - step);
      }
    }
    return this;
  }

  /** The digits before the point; less than none for each zero that starts the fraction. */
  public int wholeDigits() {
    int bits =
        high == 0 ? 64 - Long.numberOfLeadingZeros(low) : 128 - Long.numberOfLeadingZeros(high);
    // 1233 / 4096 is the logarithm of two.
    int guess = (bits * 1233) >>> 12;
    boolean more = Decimals.compare(high, low, TENS.highs[guess], TENS.lows[guess]) >= 0;
    return guess + (more ? 1 : 0) - scale;
  }

  /** Counts another unit; false, with no change, if that takes rounding or over 38 digits. */
  public boolean rescale(int target) {
    int shift = Math.abs(target - scale);
    if (shift > 0 && (high | low) != 0) {
      if (target > scale) {
        if (wholeDigits() + target > DataType.MAX_PRECISION) {
          return false;
        }
        multiply(TENS, shift);
      } else if (shift > DataType.MAX_PRECISION || !divideExactly(shift)) {
        return false;
      }
    }
    scale = target;
    return true;
  }

  /**
   * Divides by a power of ten without a division. Modulo 2^128, multiplying by the inverse of 5^n
   * takes the multiples of 5^n, and nothing else, to small numbers: their quotients.
   */
  private boolean divideExactly(int exponent) {
    if (Long.numberOfTrailingZeros(low) < exponent) {
      return false;
    }
    long oldHigh = high;
    long oldLow = low;
    low = low >>> exponent | high << (64 - exponent);
    high >>>= exponent;
    multiply(INVERSE_FIVES, exponent);
    if (high >= 0
        && Decimals.compare(
                high, low, GREATEST_QUOTIENTS.highs[exponent], GREATEST_QUOTIENTS.lows[exponent])
            <= 0) {
      return true;
    }
    high = oldHigh;
    low = oldLow;
    return false;
  }

  /** Modulo 2^128. */
  private void multiply(Powers powers, int exponent) {
    long factor = powers.lows[exponent];
    high =
        high * factor + low * powers.highs[exponent] + Decimals.unsignedMultiplyHigh(low, factor);
    low *= factor;
  }
}
