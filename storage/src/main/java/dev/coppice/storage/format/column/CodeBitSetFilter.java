package dev.coppice.storage.format.column;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Tests codes by looking each up in a set of bits. Every array that is indexed by the data has a
 * power of two as its length: masking the index changes nothing, but lets C2 drop the bounds check.
 */
final class CodeBitSetFilter implements RowFilter {
  /** Filling a table pays if there are this many rows for each of its places. */
  private static final int ROWS_PER_PLACE = 4;

  /** Look-ups among more bits than this miss the cache. */
  private static final int CACHED_BITS = 1 << 23;

  private final Codes codes;
  private final int greatestCode;
  private final long[] bits;
  private final int offset;

  /** A byte for each narrow code is quicker to test than a bit. 0 if the rows are too few. */
  private final int tableSize;

  private byte @Nullable [] table;

  /**
   * Prepares a test of codes that fit ints.
   *
   * @param offset the place of code 0 among the bits, which have a place for every code
   */
  CodeBitSetFilter(Codes codes, int greatestCode, int rowCount, long[] bits, int offset) {
    this.codes = codes;
    this.greatestCode = greatestCode;
    this.bits = bits;
    this.offset = offset;
    this.tableSize =
        codes.width() <= 2 && greatestCode < rowCount / ROWS_PER_PLACE ? greatestCode + 1 : 0;
  }

  @Override
  public double cost() {
    return tableSize > 0 ? 0.5 : greatestCode < CACHED_BITS ? 0.9 : 2.5;
  }

  @Override
  public void narrow(SelectionVector rows) {
    int width = codes.width();
    if ((width == 4 || tableSize > 0) && rows.suitsMask(cost())) {
      int from = rows.runStart() / 8 * width;
      switch (width) {
        case 1 -> flagBytes(codes.words(), from, table(), rows.flags(), rows.flagBytes());
        case 2 -> flagShorts(codes.words(), from, table(), rows.flags(), rows.flagBytes());
        default -> flagInts(codes.words(), from, bits, offset, rows.flags(), rows.flagBytes());
      }
      rows.keepFlagged();
    } else if (width == 4 && rows.isDense()) {
      rows.keepFirst(keepNear(codes.ints(), rows.size(), bits, offset, rows.listed()));
    } else {
      int[] read = codes.readInts(rows, rows.codeScratch());
      rows.keepFirst(keepListed(read, rows.size(), bits, offset, rows.listed()));
    }
  }

  private byte[] table() {
    if (table == null) {
      table = new byte[Integer.highestOneBit(2 * tableSize - 1)];
      for (int code = 0; code < tableSize; code++) {
        table[code] = (byte) bitAt(bits, code + offset);
      }
    }
    return table;
  }

  private static void flagBytes(LongBuffer words, int from, byte[] table, byte[] flags, int count) {
    for (int i = 0; i < count; i++) {
      long word = words.get(from + i);
      flags[i] = (byte) (fourFlags(word, 8, table) | fourFlags(word >>> 32, 8, table) << 4);
    }
  }

  private static void flagShorts(
      LongBuffer words, int from, byte[] table, byte[] flags, int count) {
    for (int i = 0; i < count; i++) {
      flags[i] =
          (byte)
              (fourFlags(words.get(from + 2 * i), 16, table)
                  | fourFlags(words.get(from + 2 * i + 1), 16, table) << 4);
    }
  }

  private static int fourFlags(long word, int laneBits, byte[] table) {
    int mask = table.length - 1;
    return table[(int) word & mask]
        | table[(int) (word >>> laneBits) & mask] << 1
        | table[(int) (word >>> (2 * laneBits)) & mask] << 2
        | table[(int) (word >>> (3 * laneBits)) & mask] << 3;
  }

  private static void flagInts(
      LongBuffer words, int from, long[] bits, int offset, byte[] flags, int count) {
    long offsets = offset * 0x1_0000_0001L;
    for (int i = 0; i < count; i++) {
      flags[i] =
          (byte)
              (twoFlags(words.get(from + 4 * i) + offsets, bits)
                  | twoFlags(words.get(from + 4 * i + 1) + offsets, bits) << 2
                  | twoFlags(words.get(from + 4 * i + 2) + offsets, bits) << 4
                  | twoFlags(words.get(from + 4 * i + 3) + offsets, bits) << 6);
    }
  }

  private static int twoFlags(long word, long[] bits) {
    return bitAt(bits, (int) word) | bitAt(bits, (int) (word >>> 32)) << 1;
  }

  /** For rows so near one another that the processor fetches their codes ahead by itself. */
  private static int keepNear(IntBuffer codes, int count, long[] bits, int offset, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept & (rows.length - 1)] = row;
      kept += bitAt(bits, codes.get(row) + offset);
    }
    return kept;
  }

  private static int keepListed(int[] read, int count, long[] bits, int offset, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = read[i];
      rows[kept & (rows.length - 1)] = rows[i];
      kept += bitAt(bits, code + offset);
    }
    return kept;
  }

  private static int bitAt(long[] bits, int bit) {
    return (int) (bits[(bit >>> 6) & (bits.length - 1)] >>> bit) & 1;
  }
}
