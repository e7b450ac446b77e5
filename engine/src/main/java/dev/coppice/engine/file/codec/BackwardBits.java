package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;

/** A stream of Zstandard's, which is read from its last bit. Before its first there are zeros. */
final class BackwardBits {
  private final byte[] bytes;
  private final int start;
  private int left;

  /** Takes all that remains of the buffer. Its highest set bit only marks the end. */
  BackwardBits(ByteBuffer in) {
    int last = in.get(in.limit() - 1) & 0xFF;
    ByteSource.require(last != 0 && in.hasRemaining());
    bytes = in.array();
    start = in.arrayOffset() + in.position();
    left = 8 * (in.remaining() - 1) + highestBit(last);
  }

  static int highestBit(int value) {
    return 31 - Integer.numberOfLeadingZeros(value);
  }

  int peek(int count) {
    int from = left - count;
    long word =
        from >= 0
            ? LittleEndian.getPadded(bytes, start + (from >>> 3)) >>> (from & 7)
            : left <= 0 ? 0 : LittleEndian.getPadded(bytes, start) << -from;
    return (int) (word & ((1L << count) - 1));
  }

  void skip(int count) {
    left -= count;
  }

  int read(int count) {
    int value = peek(count);
    left -= count;
    return value;
  }

  /** Negative once more has been read than there is. */
  int left() {
    return left;
  }
}
