package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;

/**
 * A 128-bit register that a loop reuses for each row. Overflow is remembered and not thrown, so a
 * chain of steps is checked once, at its end.
 */
public final class Int128 {
  private static final long LOWER_HALF = 0xFFFF_FFFFL;

  private long high;
  private long low;
  private boolean overflowed;
  private final FloatingDecimal floating = new FloatingDecimal();

  /** The upper half of {@code left * right + addend}, without branches. */
  static long multiplyAddHigh(long left, long right, long addend) {
    long product = left * right;
    long carry = ((product & addend) | ((product | addend) & ~(product + addend))) >>> 63;
    return Math.multiplyHigh(left, right) + (addend >> 63) + carry;
  }

  public long high() {
    return high;
  }

  public long low() {
    return low;
  }

  /** Whether a step since the last {@code set} left the register without a meaningful value. */
  public boolean overflowed() {
    return overflowed;
  }

  public Int128 set(long value) {
    high = value >> 63;
    low = value;
    overflowed = false;
    return this;
  }

  /** Takes a row as a count of {@code 10^-scale}, and returns that scale. */
  public int load(WideVector numbers, int row) {
    high = numbers.highs()[row];
    low = numbers.lows()[row];
    overflowed = false;
    if (!numbers.type().isFloating()) {
      return numbers.type().scale();
    }
    floating.decode(high, low).stripZeros();
    high = floating.high();
    low = floating.low();
    return floating.scale();
  }

  Int128 set(Int128 other) {
    set(other.high, other.low, other.overflowed);
    return this;
  }

  boolean isZero() {
    return (high | low) == 0;
  }

  /** Compares magnitudes, and leaves both registers without their signs. */
  boolean isSmallerThan(Int128 other) {
    if (high < 0) {
      negate();
    }
    if (other.high < 0) {
      other.negate();
    }
    return Decimals.compare(high, low, other.high, other.low) < 0;
  }

  /** The digits of the magnitude. */
  int digits() {
    return floating.set(high, low, 0).wholeDigits();
  }

  public BigDecimal toBigDecimal(int scale) {
    return floating.set(high, low, scale).toBigDecimal();
  }

  public void set(long high, long low, boolean overflowed) {
    this.high = high;
    this.low = low;
    this.overflowed = overflowed;
  }

  /** Adds one to a number that is not negative. */
  void increment() {
    if (++low == 0) {
      overflowed |= ++high < 0;
    }
  }

  void negate() {
    high = ~high + (low == 0 ? 1 : 0);
    low = -low;
  }

  public void add(Int128 other) {
    long carry = Long.compareUnsigned(low + other.low, low) < 0 ? 1 : 0;
    long sum = high + other.high + carry;
    overflowed |= other.overflowed || ((high ^ sum) & (other.high ^ sum)) < 0;
    high = sum;
    low += other.low;
  }

  void multiply(Int128 other) {
    overflowed |= other.overflowed;
    if (Decimals.fitsLong(other.high, other.low)) {
      multiply(other.low);
    } else {
      overflowed |= !Decimals.fitsLong(high, low);
      long factor = low;
      high = other.high;
      low = other.low;
      multiply(factor);
    }
  }

  private void multiply(long factor) {
    if (Decimals.fitsLong(high, low)) {
      high = Math.multiplyHigh(low, factor);
      low *= factor;
      return;
    }
    boolean negative = (high ^ factor) < 0;
    if (high < 0) {
      negate();
    }
    long magnitude = factor < 0 ? -factor : factor;
    long carry = Decimals.unsignedMultiplyHigh(low, magnitude);
    long upper = high * magnitude;
    overflowed |=
        Decimals.unsignedMultiplyHigh(high, magnitude) != 0
            || (upper | carry | (upper + carry)) < 0;
    high = upper + carry;
    low *= magnitude;
    if (negative) {
      negate();
    }
  }

  /** Multiplies by a power of ten, rounding half away from zero if the exponent is negative. */
  public Int128 shift(int exponent) {
    for (int left = exponent; left > 0; left -= Decimals.LONG_DIGITS) {
      multiply(Decimals.powerOfTen(Math.min(left, Decimals.LONG_DIGITS)));
    }
    dropDigits(-exponent, Rounding.NEAREST);
    return this;
  }

  void dropDigits(int count, Rounding rounding) {
    for (int left = count; left > 0; left -= Decimals.LONG_DIGITS) {
      // Rounding to the nearest at each step would take 0.49 to 0.5 and then to 1.
      boolean cut = rounding == Rounding.NEAREST && left > Decimals.LONG_DIGITS;
      divide(
          Decimals.powerOfTen(Math.min(left, Decimals.LONG_DIGITS)),
          cut ? Rounding.TOWARDS_ZERO : rounding);
    }
  }

  /** Divides by a positive number. */
  void divide(long divisor, Rounding rounding) {
    boolean negative = high < 0;
    if (negative) {
      negate();
    }
    long quotient;
    if (high == 0 && low >= 0) {
      quotient = low / divisor;
    } else {
      quotient = divideUnsigned(high % divisor, low, divisor);
      high /= divisor;
    }
    long remainder = low - quotient * divisor;
    low = quotient;
    if (rounding.goesOutwards(negative, remainder, divisor)) {
      increment();
    }
    if (negative) {
      negate();
    }
  }

  /** Long division in base 2^32 (Knuth's algorithm D). The upper half is below the divisor. */
  private static long divideUnsigned(long upper, long lower, long divisor) {
    if (divisor <= Integer.MAX_VALUE) {
      long top = upper << 32 | lower >>> 32;
      long digit = top / divisor;
      return digit << 32 | ((top - digit * divisor) << 32 | (lower & LOWER_HALF)) / divisor;
    }
    int shift = Long.numberOfLeadingZeros(divisor);
    long normalized = divisor << shift;
    long top = (upper << shift) | (lower >>> (64 - shift));
    long bottom = lower << shift;
    long first = quotientDigit(top, bottom >>> 32, normalized);
    long rest = ((top << 32) | (bottom >>> 32)) - first * normalized;
    return (first << 32) | quotientDigit(rest, bottom & LOWER_HALF, normalized);
  }

  private static long quotientDigit(long top, long next, long divisor) {
    long leading = divisor >>> 32;
    long digit = Long.divideUnsigned(top, leading);
    long rest = top - digit * leading;
    while (rest <= LOWER_HALF
        && (digit > LOWER_HALF
            || Long.compareUnsigned(digit * (divisor & LOWER_HALF), (rest << 32) | next) > 0)) {
      digit--;
      rest += leading;
    }
    return digit;
  }
}
