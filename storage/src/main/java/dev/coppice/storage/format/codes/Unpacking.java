package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;

/**
 * Loops that read bit-packed numbers. The first lies in the lowest bits, and each follows without a
 * gap. Eight bytes must follow the last, as numbers are read in longs.
 */
public final class Unpacking {
  private Unpacking() {}

  /**
   * How many bits numbers take that need so many. Where whole bytes add at most a seventh, they are
   * used, as those need no unpacking. All others fill at most 55 bits of a word of lanes, which
   * thus lies within eight bytes wherever it starts.
   */
  static int widthFor(int bits) {
    int whole = bits == Integer.SIZE ? bits : 8 * Lanes.bytesFor(bits);
    return 8 * bits >= 7 * whole ? whole : bits;
  }

  public static long mask(int width) {
    // Without a branch, so that C2 lifts it out of loops.
    return ((1L << width) - 1) | -(width >>> 6);
  }

  /** At least 57 bits from the given one on. */
  public static long wordAt(ByteBuffer packed, int bit) {
    return packed.getLong(bit >>> 3) >>> (bit & 7);
  }

  // Adding a multiple of some bits moves them up: here, the upper half of what each lane holds.

  static void toBytes(ByteBuffer packed, int bit, int width, int count, byte[] lanes) {
    long all = mask(8 * width);
    long fours = upperHalf(4 * width);
    long twos = upperHalf(2 * width) * Lanes.ones(4);
    long singles = upperHalf(width) * Lanes.ones(2);
    int words = (count + 7) / 8;
    int shift = bit & 7;
    for (int i = 0, at = bit >>> 3; i < words; i++, at += width) {
      long word = (packed.getLong(at) >>> shift) & all;
      word += (word & fours) * mask(32 - 4 * width);
      word += (word & twos) * mask(16 - 2 * width);
      LittleEndian.set(lanes, 8 * i, word + (word & singles) * mask(8 - width));
    }
  }

  static void toShorts(ByteBuffer packed, int bit, int width, int count, byte[] lanes) {
    long all = mask(4 * width);
    long twos = upperHalf(2 * width);
    long singles = upperHalf(width) * Lanes.ones(4);
    int words = (count + 3) / 4;
    for (int i = 0; i < words; i++, bit += 4 * width) {
      long word = wordAt(packed, bit) & all;
      word += (word & twos) * mask(32 - 2 * width);
      LittleEndian.set(lanes, 8 * i, word + (word & singles) * mask(16 - width));
    }
  }

  private static long upperHalf(int halfBits) {
    return mask(halfBits) << halfBits;
  }

  static void toInts(ByteBuffer packed, int bit, int width, int count, byte[] lanes) {
    int words = (count + 1) / 2;
    for (int i = 0; i < words; i++, bit += 2 * width) {
      LittleEndian.set(lanes, 8 * i, twoInts(packed, bit, width));
    }
  }

  /** Two numbers, each in a half of the long. */
  static long twoInts(ByteBuffer packed, int bit, int width) {
    long word = wordAt(packed, bit);
    return (word & mask(width)) | ((word >>> width) & mask(width)) << 32;
  }
}
