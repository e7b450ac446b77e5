package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.set.BitRange;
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
  private final BitRange set;
  private final int offset;

  /** For narrow codes. Bytes are quicker to test than bits, while they fit the nearest cache. */
  private byte @Nullable [] table;

  /**
   * Prepares a test.
   *
   * @param set has a place for every code
   * @param offset the place of code 0
   */
  public CodeBitSet(int greatestCode, BitRange set, int offset) {
    this.greatestCode = greatestCode;
    this.set = set;
    this.offset = offset;
  }

  @Override
  double cost(int laneBytes) {
    return laneBytes < 4 ? 0.45 : greatestCode < CACHED_BITS ? 1.1 : 2.5;
  }

  @Override
  void flag(byte[] lanes, int laneBytes, int count, byte[] flags) {
    switch (laneBytes) {
      case 1 -> flagBytes(lanes, table(), count, flags);
      case 2 -> flagShorts(lanes, table(), count, flags);
      default -> flagInts(lanes, set.words(), offset, count, flags);
    }
  }

  @Override
  public int keep(int[] codes, int count, int[] rows) {
    return keep(codes, count, set.words(), offset, rows);
  }

  private byte[] table() {
    if (table == null) {
      table = set.asBytes(offset, Math.max(8, Integer.highestOneBit(2 * greatestCode + 1)));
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
