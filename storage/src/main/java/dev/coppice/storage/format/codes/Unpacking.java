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
    return width == Long.SIZE ? -1L : (1L << width) - 1;
  }

  /** At least 57 bits from the given one on. */
  public static long wordAt(ByteBuffer packed, int bit) {
    return packed.getLong(bit >>> 3) >>> (bit & 7);
  }

  static void toBytes(ByteBuffer packed, int bit, int width, int count, byte[] lanes) {
    long fours = mask(4 * width);
    long twos = mask(2 * width) * Lanes.ones(4);
    long singles = mask(width) * Lanes.ones(2);
    int words = (count + 7) / 8;
    for (int i = 0; i < words; i++, bit += 8 * width) {
      long word = halve(wordAt(packed, bit), fours, 4 * width, 32);
      LittleEndian.set(lanes, 8 * i, halve(halve(word, twos, 2 * width, 16), singles, width, 8));
    }
  }

  static void toShorts(ByteBuffer packed, int bit, int width, int count, byte[] lanes) {
    long twos = mask(2 * width);
    long singles = mask(width) * Lanes.ones(4);
    int words = (count + 3) / 4;
    for (int i = 0; i < words; i++, bit += 4 * width) {
      long word = halve(wordAt(packed, bit), twos, 2 * width, 32);
      LittleEndian.set(lanes, 8 * i, halve(word, singles, width, 16));
    }
  }

  static void toInts(ByteBuffer packed, int bit, int width, int count, byte[] lanes) {
    long single = mask(width);
    int words = (count + 1) / 2;
    for (int i = 0; i < words; i++, bit += 2 * width) {
      LittleEndian.set(lanes, 8 * i, halve(wordAt(packed, bit), single, width, 32));
    }
  }

  /** Moves the upper half of what each lane holds into the upper half of the lane. */
  static long halve(long word, long lowerHalves, int halfBits, int halfLane) {
    return (word & lowerHalves) | ((word >>> halfBits) & lowerHalves) << halfLane;
  }
}
