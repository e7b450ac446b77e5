package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;

/**
 * Tests whether codes lie in a range, a long of them at a time: each code's answer ends up in the
 * top bit of its lane, and a multiplication gathers those bits.
 */
public final class CodeRange extends CodeTest {
  private final int low;
  private final int high;
  private final long tops;
  private final long lows;
  private final long highs;

  /** If no code has its top bit set, a subtraction can borrow from there. */
  private final boolean topsAreClear;

  public CodeRange(Codes codes, int greatestCode, int low, int high) {
    this.low = low;
    this.high = high;
    int topBit = 8 * codes.laneBytes() - 1;
    long ones = Lanes.ones(codes.laneBytes());
    this.tops = ones << topBit;
    this.lows = low * ones;
    this.highs = high * ones;
    this.topsAreClear = greatestCode >>> topBit == 0;
  }

  @Override
  double cost(int laneBytes) {
    return 0.1 * laneBytes;
  }

  @Override
  void flag(byte[] lanes, int laneBytes, int count, byte[] flags) {
    switch (laneBytes) {
      case 1 -> flagBytes(lanes, count, flags);
      case 2 -> flagShorts(lanes, count, flags);
      default -> flagInts(lanes, count, flags);
    }
  }

  @Override
  public int keep(int[] codes, int count, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[i];
      rows[kept & (rows.length - 1)] = rows[i];
      kept += ~((code - low) | (high - code)) >>> 31;
    }
    return kept;
  }

  private void flagBytes(byte[] lanes, int count, byte[] flags) {
    for (int i = 0; i < count; i++) {
      flags[i] = (byte) ((inRange(lanes, 8 * i) * 0x0002_0408_1020_4081L) >>> 56);
    }
  }

  private void flagShorts(byte[] lanes, int count, byte[] flags) {
    for (int i = 0; i < count; i++) {
      long both = inRange(lanes, 16 * i) >>> 4 | inRange(lanes, 16 * i + 8);
      flags[i] = (byte) (((both >>> 3) * 0x0000_2000_4000_8001L) >>> 53);
    }
  }

  private void flagInts(byte[] lanes, int count, byte[] flags) {
    for (int i = 0; i < count; i++) {
      long all =
          inRange(lanes, 32 * i) >>> 31
              | inRange(lanes, 32 * i + 8) >>> 29
              | inRange(lanes, 32 * i + 16) >>> 27
              | inRange(lanes, 32 * i + 24) >>> 25;
      flags[i] = (byte) (all | all >>> 31);
    }
  }

  /** Only the top bit of each lane, set if its code is in the range. */
  private long inRange(byte[] lanes, int offset) {
    long word = LittleEndian.get(lanes, offset);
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
