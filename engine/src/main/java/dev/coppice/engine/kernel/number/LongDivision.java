package dev.coppice.engine.kernel.number;

import java.util.Arrays;

/**
 * Computes {@code a * b / d} for 128-bit numbers, through a product of 256 bits. Magnitudes are
 * held as digits in base 2^32, the lowest first, and divided by Knuth's algorithm D. A loop reuses
 * one instance for all its rows.
 */
final class LongDivision {
  private static final long DIGIT = 0xFFFF_FFFFL;

  private final long[] left = new long[4];
  private final long[] right = new long[4];
  private final long[] divisor = new long[4];
  private final long[] rest = new long[9];
  private final long[] quotient = new long[8];

  /** Leaves the result in {@code value}, rounded half away from zero. The divisor is not zero. */
  Int128 scale(Int128 value, Int128 factor, Int128 by) {
    boolean negative = (value.high() ^ factor.high() ^ by.high()) < 0;
    multiply(split(value, left), split(factor, right));
    int length = split(by, divisor);
    int shift = Long.numberOfLeadingZeros(divisor[length - 1]) - 32;
    shiftLeft(divisor, shift);
    shiftLeft(rest, shift);
    Arrays.fill(quotient, 0);
    for (int place = Math.min(significant(rest), rest.length - 1) - length; place >= 0; place--) {
      quotient[place] = divideAt(place, length);
    }
    value.set(
        quotient[3] << 32 | quotient[2],
        quotient[1] << 32 | quotient[0],
        significant(quotient) > 4 || quotient[3] > Integer.MAX_VALUE);
    if (isHalfOrMore(length)) {
      value.increment();
    }
    if (negative) {
      value.negate();
    }
    return value;
  }

  /** Returns how many digits the magnitude has. */
  private static int split(Int128 number, long[] digits) {
    long low = number.high() < 0 ? -number.low() : number.low();
    long high = number.high() < 0 ? ~number.high() + (low == 0 ? 1 : 0) : number.high();
    digits[0] = low & DIGIT;
    digits[1] = low >>> 32;
    digits[2] = high & DIGIT;
    digits[3] = high >>> 32;
    return significant(digits);
  }

  private static int significant(long[] digits) {
    int length = digits.length;
    while (length > 0 && digits[length - 1] == 0) {
      length--;
    }
    return length;
  }

  private void multiply(int leftLength, int rightLength) {
    Arrays.fill(rest, 0);
    for (int i = 0; i < leftLength; i++) {
      long carry = 0;
      for (int j = 0; j < rightLength; j++) {
        carry += left[i] * right[j] + rest[i + j];
        rest[i + j] = carry & DIGIT;
        carry >>>= 32;
      }
      rest[i + rightLength] = carry;
    }
  }

  private static void shiftLeft(long[] digits, int bits) {
    long carry = 0;
    for (int at = 0; at < digits.length; at++) {
      carry |= digits[at] << bits;
      digits[at] = carry & DIGIT;
      carry >>>= 32;
    }
  }

  /** Subtracts the divisor as often as it goes. The guess by its top digit is at most 2 high. */
  private long divideAt(int place, int length) {
    long top = rest[place + length] << 32 | rest[place + length - 1];
    long digit = Math.min(DIGIT, Long.divideUnsigned(top, divisor[length - 1]));
    long carry = 0;
    for (int at = 0; at < length; at++) {
      long product = digit * divisor[at] + carry;
      long difference = rest[place + at] - (product & DIGIT);
      rest[place + at] = difference & DIGIT;
      carry = (product >>> 32) - (difference >> 32);
    }
    rest[place + length] -= carry;
    for (; rest[place + length] < 0; digit--) {
      carry = 0;
      for (int at = 0; at < length; at++) {
        carry += rest[place + at] + divisor[at];
        rest[place + at] = carry & DIGIT;
        carry >>>= 32;
      }
      rest[place + length] += carry;
    }
    return digit;
  }

  /** Whether the remainder is at least half the divisor. */
  private boolean isHalfOrMore(int length) {
    shiftLeft(rest, 1);
    int at = length - 1;
    while (at > 0 && rest[at] == divisor[at]) {
      at--;
    }
    return rest[length] != 0 || rest[at] >= divisor[at];
  }
}
