package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads little-endian numbers off a buffer on the heap. */
public final class ByteSource {
  private ByteSource() {}

  public static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static ByteArrayInputStream streamOf(ByteBuffer in) {
    return new ByteArrayInputStream(in.array(), in.arrayOffset() + in.position(), in.remaining());
  }

  /** The next bytes, as a buffer of their own. */
  public static ByteBuffer take(ByteBuffer in, int length) {
    ByteBuffer taken = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    in.position(in.position() + length);
    return taken;
  }

  /** An unsigned number of so many bytes. */
  public static long unsigned(ByteBuffer in, int count) {
    long value = 0;
    for (int at = 0; at < count; at++) {
      value |= (in.get() & 0xFFL) << (8 * at);
    }
    return value;
  }

  /** Up to 57 bits at an offset in bits. The caller knows that they are within the buffer. */
  public static long bits(ByteBuffer in, long offset, int count) {
    return (LittleEndian.getPadded(in.array(), in.arrayOffset() + (int) (offset >>> 3))
            >>> (offset & 7))
        & ((1L << count) - 1);
  }

  /** For what holds in every sound file. */
  public static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("malformed data");
    }
  }
}
