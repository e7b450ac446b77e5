package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on whole vectors of longs, with no branch and no check for a row. The operands' {@link
 * LongVector#bits} tell beforehand whether a result could overflow. If so it is null, and the
 * caller does the batch in 128 bits, where it passes over NULL rows.
 */
public final class LongLoops {
  private LongLoops() {}

  /** The sums, or with a sign of -1 the differences. The type has at least the operands' scales. */
  static @Nullable LongVector add(Vector left, int sign, Vector right, DataType type) {
    int leftShift = type.scale() - left.type().scale();
    int rightShift = type.scale() - right.type().scale();
    if (Math.max(leftShift, rightShift) > Decimals.LONG_DIGITS) {
      return null;
    }
    long leftFactor = Decimals.powerOfTen(leftShift);
    long rightFactor = sign * Decimals.powerOfTen(rightShift);
    int leftGain = bitsGained(leftFactor) + 1;
    int rightGain = bitsGained(rightFactor) + 1;
    LongVector lefts = within(left, LongVector.ALL_BITS - leftGain);
    LongVector rights = within(right, LongVector.ALL_BITS - rightGain);
    if (lefts == null || rights == null) {
      return null;
    }
    long[] sums = new long[left.size()];
    add(lefts.values(), leftFactor, rights.values(), rightFactor, sums);
    return result(
        type, sums, left, right, Math.max(lefts.bits() + leftGain, rights.bits() + rightGain));
  }

  /** The products. The type has the places of both operands together. */
  static @Nullable LongVector multiply(Vector left, Vector right, DataType type) {
    if (!(left instanceof LongVector lefts && right instanceof LongVector rights)) {
      return null;
    }
    if (lefts.bits() + rights.bits() >= LongVector.ALL_BITS) {
      lefts = lefts.measured();
      rights = rights.measured();
    }
    // One more, as the product of two least values is a power of two.
    int bits = lefts.bits() + rights.bits() + 1;
    if (bits > LongVector.ALL_BITS) {
      return null;
    }
    long[] products = new long[left.size()];
    multiply(lefts.values(), rights.values(), products);
    return result(type, products, left, right, bits);
  }

  /** The numbers in a type of another scale, rounded half away from zero. */
  public static @Nullable LongVector rescale(Vector numbers, DataType type) {
    return rescale(numbers, type, Rounding.NEAREST);
  }

  static @Nullable LongVector rescale(Vector numbers, DataType type, Rounding rounding) {
    int shift = type.scale() - numbers.type().scale();
    if (Math.abs(shift) > Decimals.LONG_DIGITS) {
      return null;
    }
    long power = Decimals.powerOfTen(Math.abs(shift));
    int gain = shift > 0 ? bitsGained(power) : 0;
    LongVector longs = within(numbers, LongVector.ALL_BITS - gain);
    if (longs == null) {
      return null;
    }
    if (shift == 0) {
      return longs.as(type);
    }
    int size = longs.size();
    long[] units =
        shift > 0
            ? times(longs.values(), power, size)
            : dividedBy(longs.values(), power, size, rounding);
    return new LongVector(type, units, size, longs.nulls(), longs.bits() + gain);
  }

  /** How many bits a multiplication by the factor can add. */
  private static int bitsGained(long factor) {
    return factor == 1 ? 0 : LongVector.bitsOf(Math.abs(factor));
  }

  /** The numbers, if they are longs of at most so many bits. */
  static @Nullable LongVector within(Vector numbers, int bits) {
    if (!(numbers instanceof LongVector longs)) {
      return null;
    }
    LongVector known = longs.bits() <= bits ? longs : longs.measured();
    return known.bits() <= bits ? known : null;
  }

  private static LongVector result(
      DataType type, long[] values, Vector left, Vector right, int bits) {
    boolean[] nulls = RowNumbers.eitherNull(left.nulls(), right.nulls(), values.length);
    return new LongVector(type, values, values.length, nulls, bits);
  }

  private static void add(
      long[] left, long leftFactor, long[] right, long rightFactor, long[] sums) {
    if (leftFactor == 1 && rightFactor == 1) {
      for (int row = 0; row < sums.length; row++) {
        sums[row] = left[row] + right[row];
      }
    } else if (leftFactor == 1 && rightFactor == -1) {
      for (int row = 0; row < sums.length; row++) {
        sums[row] = left[row] - right[row];
      }
    } else {
      for (int row = 0; row < sums.length; row++) {
        sums[row] = left[row] * leftFactor + right[row] * rightFactor;
      }
    }
  }

  private static void multiply(long[] left, long[] right, long[] products) {
    for (int row = 0; row < products.length; row++) {
      products[row] = left[row] * right[row];
    }
  }

  private static long[] times(long[] values, long factor, int size) {
    long[] products = new long[size];
    for (int row = 0; row < size; row++) {
      products[row] = values[row] * factor;
    }
    return products;
  }

  private static long[] dividedBy(long[] values, long powerOfTen, int size, Rounding rounding) {
    long[] quotients = new long[size];
    for (int row = 0; row < size; row++) {
      quotients[row] = rounding.divide(values[row], powerOfTen);
    }
    return quotients;
  }
}
