package dev.coppice.storage.core.vector;

import org.jspecify.annotations.Nullable;

/**
 * Longs in the narrow form that a segment stores: {@code (code + base) * factor}. Fused loops and
 * {@link CodeTable} read the codes as they are, and all else has them unpacked, once.
 */
public final class PackedLongs {
  private final Object codes;
  private final long base;
  private final long factor;
  private final int @Nullable [] positions;
  private final int size;
  private volatile long @Nullable [] unpacked;

  /** The codes are an array of unsigned bytes or shorts, or of ints that are not negative. */
  public PackedLongs(Object codes, int size, long base, long factor) {
    this(codes, null, size, base, factor);
  }

  private PackedLongs(Object codes, int @Nullable [] positions, int size, long base, long factor) {
    this.codes = codes;
    this.positions = positions;
    this.size = size;
    this.base = base;
    this.factor = factor;
  }

  public Object codes() {
    return codes;
  }

  public long base() {
    return base;
  }

  public long factor() {
    return factor;
  }

  /** Where each row's code is; null if that is the row's own number. */
  public int @Nullable [] positions() {
    return positions;
  }

  /** These must have no positions yet. */
  PackedLongs at(int[] rows, int count) {
    return new PackedLongs(codes, rows, count, base, factor);
  }

  long[] unpacked() {
    long[] values = unpacked;
    if (values == null) {
      values = positions == null ? unpackAll() : unpack(positions, size);
      unpacked = values;
    }
    return values;
  }

  long[] take(int[] rows, int count) {
    return unpack(positions == null ? rows : RowNumbers.take(positions, rows, count), count);
  }

  /** Each row's code, only to be read. */
  public int[] codesAsInts() {
    if (positions != null && codes instanceof byte[] bytes) {
      return widen(bytes, positions, size);
    }
    int[] all =
        codes instanceof byte[] bytes
            ? widen(bytes)
            : codes instanceof short[] shorts ? widen(shorts) : (int[]) codes;
    return positions == null ? all : RowNumbers.take(all, positions, size);
  }

  /** Bytes may be a table of results that many vectors share. */
  long bytes() {
    return codes instanceof byte[] bytes
        ? Math.min(bytes.length, 4L * size)
        : codes instanceof short[] shorts ? 2L * shorts.length : 4L * ((int[]) codes).length;
  }

  private static int[] widen(byte[] bytes, int[] at, int count) {
    int[] ints = new int[count];
    for (int row = 0; row < count; row++) {
      ints[row] = bytes[at[row]] & 0xFF;
    }
    return ints;
  }

  private static int[] widen(byte[] bytes) {
    int[] ints = new int[bytes.length];
    for (int row = 0; row < ints.length; row++) {
      ints[row] = bytes[row] & 0xFF;
    }
    return ints;
  }

  private static int[] widen(short[] shorts) {
    int[] ints = new int[shorts.length];
    for (int row = 0; row < ints.length; row++) {
      ints[row] = shorts[row] & 0xFFFF;
    }
    return ints;
  }

  private long[] unpackAll() {
    long[] values = new long[size];
    long least = base * factor;
    if (codes instanceof byte[] bytes) {
      for (int row = 0; row < values.length; row++) {
        values[row] = (bytes[row] & 0xFF) * factor + least;
      }
    } else if (codes instanceof short[] shorts) {
      for (int row = 0; row < values.length; row++) {
        values[row] = (shorts[row] & 0xFFFF) * factor + least;
      }
    } else {
      int[] ints = (int[]) codes;
      for (int row = 0; row < values.length; row++) {
        values[row] = ints[row] * factor + least;
      }
    }
    return values;
  }

  private long[] unpack(int[] at, int count) {
    long[] values = new long[count];
    long least = base * factor;
    if (codes instanceof byte[] bytes) {
      for (int row = 0; row < count; row++) {
        values[row] = (bytes[at[row]] & 0xFF) * factor + least;
      }
    } else if (codes instanceof short[] shorts) {
      for (int row = 0; row < count; row++) {
        values[row] = (shorts[at[row]] & 0xFFFF) * factor + least;
      }
    } else {
      int[] ints = (int[]) codes;
      for (int row = 0; row < count; row++) {
        values[row] = ints[at[row]] * factor + least;
      }
    }
    return values;
  }
}
