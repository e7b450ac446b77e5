package dev.coppice.storage.format.column;

import java.nio.LongBuffer;

/** Adds up the codes of a masked run where they lie, a long of them at a time. */
final class CodeSums {
  /** For each few bits of a mask, the lanes of a long that they keep. */
  private static final long[] BYTE_LANES = lanesByBits(8);

  private static final long[] SHORT_LANES = lanesByBits(16);
  private static final long[] INT_LANES = lanesByBits(32);

  private CodeSums() {}

  /** The codes must fit ints, and the rows must {@link SelectionVector#suitsMask}. */
  static long of(Codes codes, SelectionVector rows) {
    int from = rows.runStart() / 8 * codes.width();
    byte[] flags = rows.maskAsFlags();
    return switch (codes.width()) {
      case 1 -> ofBytes(codes.words(), from, flags, rows.flagBytes());
      case 2 -> ofShorts(codes.words(), from, flags, rows.flagBytes());
      default -> ofInts(codes.words(), from, flags, rows.flagBytes());
    };
  }

  private static long ofBytes(LongBuffer words, int from, byte[] flags, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      long kept = words.get(from + i) & BYTE_LANES[flags[i] & 0xFF];
      total += (pairs(kept, 8, 0x00FF_00FF_00FF_00FFL) * 0x0001_0001_0001_0001L) >>> 48;
    }
    return total;
  }

  private static long ofShorts(LongBuffer words, int from, byte[] flags, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      long first = words.get(from + 2 * i) & SHORT_LANES[flags[i] & 15];
      long second = words.get(from + 2 * i + 1) & SHORT_LANES[(flags[i] >> 4) & 15];
      long halves = pairs(first, 16, 0xFFFF_0000_FFFFL) + pairs(second, 16, 0xFFFF_0000_FFFFL);
      total += pairs(halves, 32, 0xFFFF_FFFFL);
    }
    return total;
  }

  private static long ofInts(LongBuffer words, int from, byte[] flags, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      // A code has 31 bits, so a lane holds two.
      long first =
          (words.get(from + 4 * i) & INT_LANES[flags[i] & 3])
              + (words.get(from + 4 * i + 1) & INT_LANES[(flags[i] >> 2) & 3]);
      long second =
          (words.get(from + 4 * i + 2) & INT_LANES[(flags[i] >> 4) & 3])
              + (words.get(from + 4 * i + 3) & INT_LANES[(flags[i] >> 6) & 3]);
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
