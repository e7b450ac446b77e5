package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;

/** Lays numbers out as {@link Unpacking} reads them. */
public final class BitWriter {
  private final byte[] bytes;
  private int end;
  private long pending;
  private int pendingBits;

  /** Makes room for so many bits at most. */
  public BitWriter(int bits) {
    bytes = new byte[lengthFor(bits)];
  }

  private static int lengthFor(int bits) {
    return 8 * (bits / Long.SIZE + 2);
  }

  int bitCount() {
    return 8 * end + pendingBits;
  }

  /** The numbers must fit the width. */
  public void add(long[] numbers, int count, int width) {
    long word = pending;
    int used = pendingBits;
    int at = end;
    for (int i = 0; i < count; i++) {
      long number = numbers[i];
      word |= number << used;
      used += width;
      if (used >= Long.SIZE) {
        LittleEndian.set(bytes, at, word);
        at += Long.BYTES;
        used -= Long.SIZE;
        word = number >>> 1 >>> (width - used - 1);
      }
    }
    pending = word;
    pendingBits = used;
    end = at;
  }

  /** The first so many bits, of which those never added are zeros, and the spare bytes. */
  public ByteBuffer finish(int bits) {
    LittleEndian.set(bytes, end, pending);
    return ByteBuffer.wrap(bytes).slice(0, lengthFor(bits));
  }
}
