package dev.coppice.storage.format.column;

import java.nio.LongBuffer;

/**
 * Tests whether codes lie in a range. A run is tested a long of codes at a time: each code's answer
 * ends up in the top bit of its lane, and a multiplication gathers those bits.
 */
final class CodeRangeFilter implements RowFilter {
  private final Codes codes;
  private final int low;
  private final int high;
  private final long tops;
  private final long lows;
  private final long highs;

  /** If no code has its top bit set, a subtraction can borrow from there. */
  private final boolean topsAreClear;

  /** The codes must fit ints. */
  CodeRangeFilter(Codes codes, int greatestCode, int low, int high) {
    this.codes = codes;
    this.low = low;
    this.high = high;
    int laneBits = 8 * codes.width();
    long ones = Long.divideUnsigned(-1L, (1L << laneBits) - 1);
    this.tops = ones << (laneBits - 1);
    this.lows = low * ones;
    this.highs = high * ones;
    this.topsAreClear = greatestCode >>> (laneBits - 1) == 0;
  }

  @Override
  public double cost() {
    return 0.15 * codes.width();
  }

  @Override
  public void narrow(SelectionVector rows) {
    if (!rows.suitsMask(cost())) {
      rows.keepFirst(
          keepListed(codes.readInts(rows, rows.codeScratch()), rows.size(), rows.listed()));
      return;
    }
    int from = rows.runStart() / 8 * codes.width();
    switch (codes.width()) {
      case 1 -> flagBytes(codes.words(), from, rows.flags(), rows.flagBytes());
      case 2 -> flagShorts(codes.words(), from, rows.flags(), rows.flagBytes());
      default -> flagInts(codes.words(), from, rows.flags(), rows.flagBytes());
    }
    rows.keepFlagged();
  }

  private int keepListed(int[] read, int count, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = read[i];
      rows[kept & (rows.length - 1)] = rows[i];
      kept += ~((code - low) | (high - code)) >>> 31;
    }
    return kept;
  }

  private void flagBytes(LongBuffer words, int from, byte[] flags, int count) {
    for (int i = 0; i < count; i++) {
      flags[i] = (byte) ((inRange(words.get(from + i)) * 0x0002_0408_1020_4081L) >>> 56);
    }
  }

  private void flagShorts(LongBuffer words, int from, byte[] flags, int count) {
    for (int i = 0; i < count; i++) {
      long both = inRange(words.get(from + 2 * i)) >>> 4 | inRange(words.get(from + 2 * i + 1));
      flags[i] = (byte) (((both >>> 3) * 0x0000_2000_4000_8001L) >>> 53);
    }
  }

  private void flagInts(LongBuffer words, int from, byte[] flags, int count) {
    for (int i = 0; i < count; i++) {
      long all =
          inRange(words.get(from + 4 * i)) >>> 31
              | inRange(words.get(from + 4 * i + 1)) >>> 29
              | inRange(words.get(from + 4 * i + 2)) >>> 27
              | inRange(words.get(from + 4 * i + 3)) >>> 25;
      flags[i] = (byte) (all | all >>> 31);
    }
  }

  /** Only the top bit of each lane, set if its code is in the range. */
  private long inRange(long word) {
    return topsAreClear
        ? ((word | tops) - lows) & ((highs | tops) - word) & tops
        : atLeast(word, lows) & atLeast(highs, word) & tops;
  }

  /** The top bits decide unless they are equal; then a subtraction that cannot borrow does. */
  private long atLeast(long left, long right) {
    long byLowerBits = (left | tops) - (right & ~tops);
    return (left & ~right) | (~(left ^ right) & byLowerBits);
  }
}
