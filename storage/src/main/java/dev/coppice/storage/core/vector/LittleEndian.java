package dev.coppice.storage.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes of an array at a time, at any offset. The first byte is the lowest. */
public final class LittleEndian {
  /** A byte times this is a word of eight such. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  public static final long HIGH_BITS = EACH_BYTE << 7;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static long get(byte[] bytes, int offset) {
    return (long) WORD.get(bytes, offset);
  }

  public static int getUnsignedShort(byte[] bytes, int offset) {
    return (char) SHORT.get(bytes, offset);
  }

  /** Has zeros for the bytes beyond the end of the array. */
  public static long getPadded(byte[] bytes, int offset) {
    return offset <= bytes.length - Long.BYTES ? get(bytes, offset) : tail(bytes, offset);
  }

  public static void set(byte[] bytes, int offset, long word) {
    WORD.set(bytes, offset, word);
  }

  private static long tail(byte[] bytes, int offset) {
    long word = 0;
    for (int at = bytes.length - 1; at >= offset; at--) {
      word = word << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return word;
  }
}
