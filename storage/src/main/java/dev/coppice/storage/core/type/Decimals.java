package dev.coppice.storage.core.type;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Powers of ten, and the 128-bit integers that long decimals are made of. */
public final class Decimals {
  /** Every number of this many digits fits a long. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

  private static final BigInteger[] ALL_NINES =
      IntStream.rangeClosed(0, DataType.MAX_PRECISION)
          .mapToObj(digits -> BigInteger.TEN.pow(digits).subtract(BigInteger.ONE))
          .toArray(BigInteger[]::new);

  private Decimals() {}

  /** The greatest whole number of so many digits. */
  static BigInteger allNines(int digits) {
    return ALL_NINES[digits];
  }

  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  public static boolean fitsLong(long high, long low) {
    return high == low >> 63;
  }

  public static BigInteger toBigInteger(long high, long low) {
    return fitsLong(high, low)
        ? BigInteger.valueOf(low)
        : new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
  }

  /** The upper 64 bits. The lower are {@link BigInteger#longValue}. */
  public static long highBits(BigInteger value) {
    return value.shiftRight(64).longValue();
  }

  public static int compare(long leftHigh, long leftLow, long rightHigh, long rightLow) {
    return leftHigh != rightHigh
        ? Long.compare(leftHigh, rightHigh)
        : Long.compareUnsigned(leftLow, rightLow);
  }

  public static long unsignedMultiplyHigh(long left, long right) {
    return Math.multiplyHigh(left, right) + ((left >> 63) & right) + ((right >> 63) & left);
  }
}
