package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * Tests codes by looking each up in a set of bits. Every array that is indexed by the data has a
 * power of two as its length: masking the index changes nothing, but lets C2 drop the bounds check.
 */
public final class CodeBitSet extends CodeTest {
  /** Look-ups among more bits than this miss the cache. */
  private static final int CACHED_BITS = 1 << 23;

  private final int greatestCode;
  private final long[] bits;
  private final int offset;

  /** A byte for each narrow code is quicker to test than a bit. */
  private byte @Nullable [] table;

  /**
   * Prepares a test.
   *
   * @param offset the place of code 0 among the bits, which have a place for every code
   */
  public CodeBitSet(int greatestCode, long[] bits, int offset) {
    this.greatestCode = greatestCode;
    this.bits = bits;
    this.offset = offset;
  }

  @Override
  double cost(int laneBytes) {
    return laneBytes < 4 ? 0.5 : greatestCode < CACHED_BITS ? 1 : 2.5;
  }

  @Override
  void flag(byte[] lanes, int laneBytes, int count, byte[] flags) {
    switch (laneBytes) {
      case 1 -> flagBytes(lanes, table(), count, flags);
      case 2 -> flagShorts(lanes, table(), count, flags);
      default -> flagInts(lanes, bits, offset, count, flags);
    }
  }

  @Override
  public int keep(int[] codes, int count, int[] rows) {
    return keep(codes, count, bits, offset, rows);
  }

  /** Eight bytes at a time, from eight bits. */
  private byte[] table() {
    if (table == null) {
      table = new byte[Math.max(8, Integer.highestOneBit(2 * greatestCode + 1))];
      for (int code = 0; code <= greatestCode; code += 8) {
        int bit = code + offset;
        int last = bits.length - 1;
        long eight = bits[(bit >>> 6) & last] >>> bit | bits[((bit >>> 6) + 1) & last] << 1 << ~bit;
        long spread = ((eight & 0x7F) * 0x0002_0408_1020_4081L) | (eight & 0x80) << 49;
        LittleEndian.set(table, code, spread & LittleEndian.EACH_BYTE);
      }
    }
    return table;
  }

  private static void flagBytes(byte[] lanes, byte[] table, int count, byte[] flags) {
    for (int i = 0; i < count; i++) {
      long word = LittleEndian.get(lanes, 8 * i);
      flags[i] = (byte) (fourFlags(word, 8, table) | fourFlags(word >>> 32, 8, table) << 4);
    }
  }

  private static void flagShorts(byte[] lanes, byte[] table, int count, byte[] flags) {
    for (int i = 0; i < count; i++) {
      flags[i] =
          (byte)
              (fourFlags(LittleEndian.get(lanes, 16 * i), 16, table)
                  | fourFlags(LittleEndian.get(lanes, 16 * i + 8), 16, table) << 4);
    }
  }

  private static int fourFlags(long word, int laneBits, byte[] table) {
    int mask = table.length - 1;
    return table[(int) word & mask]
        | table[(int) (word >>> laneBits) & mask] << 1
        | table[(int) (word >>> (2 * laneBits)) & mask] << 2
        | table[(int) (word >>> (3 * laneBits)) & mask] << 3;
  }

  private static void flagInts(byte[] lanes, long[] bits, int offset, int count, byte[] flags) {
    long offsets = offset * 0x1_0000_0001L;
    for (int i = 0; i < count; i++) {
      flags[i] =
          (byte)
              (twoFlags(LittleEndian.get(lanes, 32 * i) + offsets, bits)
                  | twoFlags(LittleEndian.get(lanes, 32 * i + 8) + offsets, bits) << 2
                  | twoFlags(LittleEndian.get(lanes, 32 * i + 16) + offsets, bits) << 4
                  | twoFlags(LittleEndian.get(lanes, 32 * i + 24) + offsets, bits) << 6);
    }
  }

  private static int twoFlags(long word, long[] bits) {
    return bitAt(bits, (int) word) | bitAt(bits, (int) (word >>> 32)) << 1;
  }

  private static int keep(int[] codes, int count, long[] bits, int offset, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[i];
      rows[kept & (rows.length - 1)] = rows[i];
      kept += bitAt(bits, code + offset);
    }
    return kept;
  }

  private static int bitAt(long[] bits, int bit) {
    return (int) (bits[(bit >>> 6) & (bits.length - 1)] >>> bit) & 1;
  }
}
