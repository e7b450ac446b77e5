package dev.coppice.storage.format.column;

import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.format.arrow.ArrowColumn;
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
  private final LongBuffer words;

  Codes(ArrowColumn arrow) {
    width = arrow.type().width();
    // Read-only, so that the loops meet just two classes of buffer, and C2 inlines both.
    bytes = arrow.buffers().get(1).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    shorts = bytes.asShortBuffer();
    ints = bytes.asIntBuffer();
    words = bytes.asLongBuffer();
  }

  int width() {
    return width;
  }

  boolean fitInts() {
    return width < 8;
  }

  /** The codes as they are packed in the file, eight bytes at a time. */
  LongBuffer words() {
    return words;
  }

  /** The codes, if they are of four bytes. */
  IntBuffer ints() {
    return ints;
  }

  /** Puts the rows' codes, which must fit ints, in an array. */
  int[] readInts(SelectionVector rows, int[] codes) {
    int count = rows.size();
    if (rows.isRun() && width == 4) {
      ints.get(rows.runStart(), codes, 0, count);
    } else if (rows.isRun() && width == 1) {
      copyBytes(bytes, rows.runStart(), count, codes);
    } else if (rows.isRun()) {
      copyShorts(shorts, rows.runStart(), count, codes);
    } else {
      switch (width) {
        case 1 -> gatherBytes(bytes, rows.rowNumbers(), count, codes);
        case 2 -> gatherShorts(shorts, rows.rowNumbers(), count, codes);
        default -> gatherInts(ints, rows.rowNumbers(), count, codes);
      }
    }
    return codes;
  }

  /** A copy of a run's codes, which must fit ints. */
  PackedLongs pack(SelectionVector run, long base, long factor) {
    int first = run.runStart();
    Object copy;
    if (width == 1) {
      byte[] codes = new byte[run.size()];
      bytes.get(first, codes);
      copy = codes;
    } else if (width == 2) {
      short[] codes = new short[run.size()];
      shorts.get(first, codes);
      copy = codes;
    } else {
      copy = readInts(run, new int[run.size()]);
    }
    return new PackedLongs(copy, run.size(), base, factor);
  }

  /** Puts the rows' {@code (code + base) * factor} in an array. */
  long[] readLongs(SelectionVector rows, long base, long factor, long[] values) {
    int count = rows.size();
    switch (width) {
      case 1 -> gatherBytes(bytes, rows.rowNumbers(), count, base, factor, values);
      case 2 -> gatherShorts(shorts, rows.rowNumbers(), count, base, factor, values);
      case 4 -> gatherInts(ints, rows.rowNumbers(), count, base, factor, values);
      default -> {
        if (rows.isRun()) {
          copyLongs(words, rows.runStart(), count, base, factor, values);
        } else {
          gatherLongs(words, rows.rowNumbers(), count, base, factor, values);
        }
      }
    }
    return values;
  }

  // Each loop is a method of its own, so that C2 compiles it whole, for the buffer that it meets.

  private static void copyBytes(ByteBuffer from, int first, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(first + i) & 0xFF;
    }
  }

  private static void gatherBytes(ByteBuffer from, int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(rows[i]) & 0xFF;
    }
  }

  private static void gatherShorts(ShortBuffer from, int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(rows[i]) & 0xFFFF;
    }
  }

  private static void gatherInts(IntBuffer from, int[] rows, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(rows[i]);
    }
  }

  private static void copyShorts(ShortBuffer from, int first, int count, int[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = from.get(first + i) & 0xFFFF;
    }
  }

  private static void copyLongs(
      LongBuffer from, int first, int count, long base, long factor, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from.get(first + i) * factor + base * factor;
    }
  }

  private static void gatherBytes(
      ByteBuffer from, int[] rows, int count, long base, long factor, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = (from.get(rows[i]) & 0xFF) * factor + base * factor;
    }
  }

  private static void gatherShorts(
      ShortBuffer from, int[] rows, int count, long base, long factor, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = (from.get(rows[i]) & 0xFFFF) * factor + base * factor;
    }
  }

  private static void gatherInts(
      IntBuffer from, int[] rows, int count, long base, long factor, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from.get(rows[i]) * factor + base * factor;
    }
  }

  private static void gatherLongs(
      LongBuffer from, int[] rows, int count, long base, long factor, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from.get(rows[i]) * factor + base * factor;
    }
  }
}
