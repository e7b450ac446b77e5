package dev.coppice.engine.accumulator;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * The exact sum of any finite doubles, as a whole number of {@link Double#MIN_VALUE}. Each digit of
 * 32 bits has a long to itself, so carries can wait.
 */
final class Superaccumulator {
  /** Room for 2^64 times the greatest double, and a sign. */
  private static final int DIGITS = 68;

  static final long BYTES = 8L * DIGITS + 40;

  private static final long DIGIT_MASK = 0xFFFF_FFFFL;
  private static final int FRACTION_BITS = 52;
  private static final int UNIT_EXPONENT = Double.MIN_EXPONENT - FRACTION_BITS;
  private static final int MOST_UNCARRIED = 1 << 29;

  private final long[] digits = new long[DIGITS];

  /** No digit is larger than this many times 2^32. */
  private int uncarried;

  void add(double value) {
    long bits = Double.doubleToRawLongBits(value);
    int exponent = (int) (bits >>> FRACTION_BITS) & 0x7FF;
    long significand =
        (bits & ((1L << FRACTION_BITS) - 1)) | (exponent > 0 ? 1L << FRACTION_BITS : 0);
    long signed = bits < 0 ? -significand : significand;
    int position = Math.max(0, exponent - 1);
    int at = position / Integer.SIZE;
    int shift = position % Integer.SIZE;
    long upper = signed >> (Integer.SIZE - shift);
    digits[at] += (signed << shift) & DIGIT_MASK;
    digits[at + 1] += upper & DIGIT_MASK;
    digits[at + 2] += upper >> Integer.SIZE;
    count(1);
  }

  void add(Superaccumulator other) {
    for (int at = 0; at < DIGITS; at++) {
      digits[at] += other.digits[at];
    }
    count(other.uncarried);
  }

  /** Adds what {@link #units} gave. */
  void add(BigInteger units) {
    for (int at = 0; at < DIGITS - 1; at++) {
      digits[at] += units.shiftRight(at * Integer.SIZE).longValue() & DIGIT_MASK;
    }
    digits[DIGITS - 1] += units.signum() < 0 ? -1 : 0;
    count(1);
  }

  private void count(int additions) {
    uncarried += additions;
    if (uncarried > MOST_UNCARRIED) {
      carry();
    }
  }

  private void carry() {
    for (int at = 0; at < DIGITS - 1; at++) {
      digits[at + 1] += digits[at] >> Integer.SIZE;
      digits[at] &= DIGIT_MASK;
    }
    uncarried = 1;
  }

  BigInteger units() {
    carry();
    ByteBuffer bytes = ByteBuffer.allocate(DIGITS * Integer.BYTES);
    for (int at = DIGITS - 1; at >= 0; at--) {
      bytes.putInt((int) digits[at]);
    }
    return new BigInteger(bytes.array());
  }

  /** The nearest double, which may be infinite. */
  double rounded() {
    BigInteger units = units();
    BigInteger size = units.abs();
    int dropped = Math.max(0, size.bitLength() - (Long.SIZE - 1));
    // The last bit stands for all that are dropped, so that a near tie is not taken for a tie.
    long sticky = dropped > 0 && size.getLowestSetBit() < dropped ? 1 : 0;
    long kept = size.shiftRight(dropped).longValue() | sticky;
    return units.signum() * Math.scalb((double) kept, dropped + UNIT_EXPONENT);
  }
}
