package dev.coppice.storage.column;

import java.nio.LongBuffer;

/**
 * Tests whether codes of one or two bytes lie in a range, eight or four at a time, with plain long
 * arithmetic. Each lane's answer ends up in its top bit, and a multiplication gathers those bits.
 */
final class PackedRange {
  private static final long BYTE_TOPS = 0x8080_8080_8080_8080L;
  private static final long SHORT_TOPS = 0x8000_8000_8000_8000L;

  private final LongBuffer words;
  private final int width;
  private final long lows;
  private final long highs;

  /** The codes must be of one or two bytes. */
  PackedRange(Codes codes, int low, int high) {
    this.words = codes.asWords();
    this.width = codes.width();
    long ones = width == 1 ? BYTE_TOPS >>> 7 : SHORT_TOPS >>> 15;
    this.lows = low * ones;
    this.highs = high * ones;
  }

  /** Narrows rows that {@link RowList#suitsMask} and whose run starts at a multiple of eight. */
  void narrow(RowList rows) {
    long[] mask = rows.mask();
    long[] codes = rows.wordScratch();
    int count = rows.maskWords();
    words.get(rows.runStart() / 8 * width, codes, 0, 8 * width * count);
    if (width == 1) {
      keepBytes(codes, count, lows, highs, mask);
    } else {
      keepShorts(codes, count, lows, highs, mask);
    }
    rows.recount();
  }

  private static void keepBytes(long[] codes, int count, long lows, long highs, long[] mask) {
    markInRange(codes, 8 * count, lows, highs, BYTE_TOPS);
    for (int word = 0; word < count; word++) {
      long bits = 0;
      for (int part = 0; part < 8; part++) {
        bits |= (codes[8 * word + part] * 0x0002_0408_1020_4081L) >>> 56 << (8 * part);
      }
      mask[word] &= bits;
    }
  }

  private static void keepShorts(long[] codes, int count, long lows, long highs, long[] mask) {
    markInRange(codes, 16 * count, lows, highs, SHORT_TOPS);
    for (int word = 0; word < count; word++) {
      long bits = 0;
      for (int part = 0; part < 16; part++) {
        bits |= (codes[16 * word + part] * 0x0000_2000_4000_8001L) >>> 60 << (4 * part);
      }
      mask[word] &= bits;
    }
  }

  /** Leaves only the top bit of each lane, set if its code is in the range. C2 vectorizes it. */
  private static void markInRange(long[] codes, int count, long lows, long highs, long tops) {
    for (int i = 0; i < count; i++) {
      codes[i] = atLeast(codes[i], lows, tops) & atLeast(highs, codes[i], tops) & tops;
    }
  }

  /** The top bits decide unless they are equal; then a subtraction that cannot borrow does. */
  private static long atLeast(long left, long right, long tops) {
    long byLowerBits = (left | tops) - (right & ~tops);
    return (left & ~right) | (~(left ^ right) & byLowerBits);
  }
}
