package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;

/**
 * A stream of Zstandard's, which is read from its last bit. A frame's headers come before any such
 * stream, so a word that reaches over its start is still within the array.
 */
final class BackwardBits {
  /** The fewest bits that a window has. */
  static final int WINDOW = 56;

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

  /** The next bits, from the top down, when so many are left. */
  long window(int bitsLeft) {
    return LittleEndian.get(bytes, start + (bitsLeft >> 3) - 7) << (8 - (bitsLeft & 7));
  }

  /** The top bits of a window, which may be none. */
  static int top(long window, int count) {
    return (int) (window >>> 1 >>> ~count);
  }

  int read(int count) {
    int value = top(window(left), count);
    left -= count;
    return value;
  }

  /** Negative once more has been read than there is. */
  int left() {
    return left;
  }
}
