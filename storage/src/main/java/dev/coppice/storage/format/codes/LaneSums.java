package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;

/** Adds up the codes of a masked run in their lanes, a long of them at a time. */
final class LaneSums {
  /** For each few bits of a mask, the lanes of a long that they keep. */
  private static final long[] BYTE_LANES = lanesByBits(8);

  private static final long[] SHORT_LANES = lanesByBits(16);
  private static final long[] INT_LANES = lanesByBits(32);

  private LaneSums() {}

  /** Of the lanes that have their bit set in so many bytes of flags. */
  static long of(byte[] lanes, int laneBytes, int count, byte[] flags) {
    return switch (laneBytes) {
      case 1 -> ofBytes(lanes, flags, count);
      case 2 -> ofShorts(lanes, flags, count);
      default -> ofInts(lanes, flags, count);
    };
  }

  private static long ofBytes(byte[] lanes, byte[] flags, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      long kept = LittleEndian.get(lanes, 8 * i) & BYTE_LANES[flags[i] & 0xFF];
      total += (pairs(kept, 8, 0x00FF_00FF_00FF_00FFL) * 0x0001_0001_0001_0001L) >>> 48;
    }
    return total;
  }

  private static long ofShorts(byte[] lanes, byte[] flags, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      long first = LittleEndian.get(lanes, 16 * i) & SHORT_LANES[flags[i] & 15];
      long second = LittleEndian.get(lanes, 16 * i + 8) & SHORT_LANES[(flags[i] >> 4) & 15];
      long halves = pairs(first, 16, 0xFFFF_0000_FFFFL) + pairs(second, 16, 0xFFFF_0000_FFFFL);
      total += pairs(halves, 32, 0xFFFF_FFFFL);
    }
    return total;
  }

  private static long ofInts(byte[] lanes, byte[] flags, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      // A code has 31 bits, so a lane holds two.
      long first =
          (LittleEndian.get(lanes, 32 * i) & INT_LANES[flags[i] & 3])
              + (LittleEndian.get(lanes, 32 * i + 8) & INT_LANES[(flags[i] >> 2) & 3]);
      long second =
          (LittleEndian.get(lanes, 32 * i + 16) & INT_LANES[(flags[i] >> 4) & 3])
              + (LittleEndian.get(lanes, 32 * i + 24) & INT_LANES[(flags[i] >> 6) & 3]);
      total += pairs(first, 32, 0xFFFF_FFFFL) + pairs(second, 32, 0xFFFF_FFFFL);
    }
    return total;
  }

  /** The sums of neighbouring lanes, in lanes twice as wide. */
  private static long pairs(long word, int laneBits, long evenLanes) {
    return (word & evenLanes) + ((word >>> laneBits) & evenLanes);
  }

  private static long[] lanesByBits(int laneBits) {
    long[] lanes = new long[1 << (64 / laneBits)];
    for (int bits = 1; bits < lanes.length; bits++) {
      long lowest = ((1L << laneBits) - 1) << (laneBits * Integer.numberOfTrailingZeros(bits));
      lanes[bits] = lanes[bits & (bits - 1)] | lowest;
    }
    return lanes;
  }
}
