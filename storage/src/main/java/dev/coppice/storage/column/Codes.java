package dev.coppice.storage.column;

import dev.coppice.storage.arrow.ArrowColumn;
import dev.coppice.storage.arrow.ArrowType;
import dev.coppice.storage.vector.LongVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Unsigned codes of 1, 2, 4 or 8 bytes, one for each row. */
final class Codes {
  private final int width;
  private final ByteBuffer bytes;
  private final ShortBuffer shorts;
  private final IntBuffer ints;

  Codes(ArrowColumn arrow) {
    width = arrow.type().width();
    // Read-only, so that the loops below meet just two classes of buffer, and C2 inlines both.
    bytes = arrow.buffers().get(1).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    shorts = bytes.asShortBuffer();
    ints = bytes.asIntBuffer();
  }

  /** Each number less the base; 0 for a NULL row. */
  static ByteBuffer encode(LongVector numbers, long base, ArrowType type) {
    int width = type.width();
    long[] values = numbers.values();
    ByteBuffer encoded = ArrowColumn.allocate(numbers.size() * width);
    for (int row = 0; row < numbers.size(); row++) {
      long code = numbers.isNull(row) ? 0 : values[row] - base;
      switch (width) {
        case 1 -> encoded.put(row, (byte) code);
        case 2 -> encoded.putShort(2 * row, (short) code);
        case 4 -> encoded.putInt(4 * row, (int) code);
        default -> encoded.putLong(8 * row, code);
      }
    }
    return encoded;
  }

  int width() {
    return width;
  }

  /** The codes as they are packed in the file, eight bytes at a time. */
  LongBuffer asWords() {
    return bytes.asLongBuffer();
  }

  /** Copies the two-byte codes of a run to its scratch array. */
  short[] copyShorts(RowList run) {
    shorts.get(run.row(0), run.shortScratch(), 0, run.size());
    return run.shortScratch();
  }

  boolean fitInts() {
    return width < 8;
  }

  /** Puts the rows' codes, which must fit ints, in an array. */
  int[] readInts(RowList rows, int[] codes) {
    if (rows.isRun()) {
      copy(rows, codes);
    } else {
      gather(rows.listed(), rows.size(), codes);
    }
    return codes;
  }

  /** The rows' {@code (code + base) * factor}. */
  long[] readLongs(RowList rows, long base, long factor) {
    long[] values = new long[rows.size()];
    if (fitInts()) {
      int[] codes = readInts(rows, rows.codeScratch());
      for (int i = 0; i < values.length; i++) {
        values[i] = codes[i] + base;
      }
    } else {
      for (int i = 0; i < values.length; i++) {
        values[i] = bytes.getLong(8 * rows.row(i)) + base;
      }
    }
    for (int i = 0; factor != 1 && i < values.length; i++) {
      values[i] *= factor;
    }
    return values;
  }

  private void copy(RowList run, int[] codes) {
    int first = run.row(0);
    int count = run.size();
    if (width == 4) {
      ints.get(first, codes, 0, count);
    } else if (width == 2) {
      short[] narrow = copyShorts(run);
      for (int i = 0; i < count; i++) {
        codes[i] = narrow[i] & 0xFFFF;
      }
    } else {
      byte[] narrow = run.byteScratch();
      bytes.get(first, narrow, 0, count);
      for (int i = 0; i < count; i++) {
        codes[i] = narrow[i] & 0xFF;
      }
    }
  }

  private void gather(int[] rows, int count, int[] codes) {
    if (width == 4) {
      gatherInts(ints, rows, count, codes);
    } else if (width == 2) {
      gatherShorts(shorts, rows, count, codes);
    } else {
      gatherBytes(bytes, rows, count, codes);
    }
  }

  private static void gatherInts(IntBuffer from, int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(rows[i]);
    }
  }

  private static void gatherShorts(ShortBuffer from, int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(rows[i]) & 0xFFFF;
    }
  }

  private static void gatherBytes(ByteBuffer from, int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(rows[i]) & 0xFF;
    }
  }
}
