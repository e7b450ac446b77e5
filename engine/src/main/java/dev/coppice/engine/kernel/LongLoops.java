package dev.coppice.engine.kernel;

import dev.coppice.storage.type.Decimals;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on whole arrays, with no branch for a row. Each loop gathers the signs of overflow as
 * it goes and returns null if there may have been one; the caller then redoes the batch in 128
 * bits, where it passes over NULL rows.
 */
final class LongLoops {
  private LongLoops() {}

  static long @Nullable [] add(long[] left, long[] right, int size) {
    long[] sums = new long[size];
    long overflow = 0;
    for (int row = 0; row < size; row++) {
      long sum = left[row] + right[row];
      sums[row] = sum;
      overflow |= (left[row] ^ sum) & (right[row] ^ sum);
    }
    return overflow < 0 ? null : sums;
  }

  static long @Nullable [] subtract(long[] left, long[] right, int size) {
    long[] differences = new long[size];
    long overflow = 0;
    for (int row = 0; row < size; row++) {
      long difference = left[row] - right[row];
      differences[row] = difference;
      overflow |= (left[row] ^ right[row]) & (left[row] ^ difference);
    }
    return overflow < 0 ? null : differences;
  }

  static long @Nullable [] multiply(long[] left, long[] right, int size) {
    long[] products = new long[size];
    long leftBits = 0;
    long rightBits = 0;
    for (int row = 0; row < size; row++) {
      products[row] = left[row] * right[row];
      leftBits |= left[row] ^ (left[row] >> 63);
      rightBits |= right[row] ^ (right[row] >> 63);
    }
    return productFits(leftBits, rightBits) ? products : null;
  }

  /** The counts of units at another scale, rounded half away from zero. */
  static long @Nullable [] atScale(Vector numbers, int scale) {
    int shift = scale - numbers.type().scale();
    if (!(numbers instanceof LongVector longs) || Math.abs(shift) > Decimals.LONG_DIGITS) {
      return null;
    }
    if (shift == 0) {
      return longs.values();
    }
    return shift > 0
        ? times(longs.values(), Decimals.powerOfTen(shift), longs.size())
        : dividedBy(longs.values(), Decimals.powerOfTen(-shift), longs.size());
  }

  private static long @Nullable [] times(long[] values, long factor, int size) {
    long[] products = new long[size];
    long bits = 0;
    for (int row = 0; row < size; row++) {
      products[row] = values[row] * factor;
      bits |= values[row] ^ (values[row] >> 63);
    }
    return productFits(bits, factor) ? products : null;
  }

  private static long[] dividedBy(long[] values, long powerOfTen, int size) {
    long[] quotients = new long[size];
    long half = powerOfTen / 2;
    for (int row = 0; row < size; row++) {
      long quotient = values[row] / powerOfTen;
      long remainder = values[row] - quotient * powerOfTen;
      quotients[row] = quotient + (remainder >= half ? 1 : 0) - (remainder <= -half ? 1 : 0);
    }
    return quotients;
  }

  private static boolean productFits(long leftBits, long rightBits) {
    return Long.numberOfLeadingZeros(leftBits) + Long.numberOfLeadingZeros(rightBits) > 65;
  }
}
