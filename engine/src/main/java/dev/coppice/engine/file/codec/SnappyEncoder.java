package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextBuilder;
import java.util.Arrays;

/** Writes what {@link Snappy} reads. It belongs to one thread. */
public final class SnappyEncoder {
  private static final int HASH_BITS = 14;

  /**
   * A repeat is looked for by its first five bytes. One of four saves next to nothing, and hashes
   * and other random texts are full of them.
   */
  private static final int UNHASHED_BITS = 3 * Byte.SIZE;

  /** The low bits of the offset at which each hash was last seen. */
  private final char[] lastSeen = new char[1 << HASH_BITS];

  /** Appends the start of an array, compressed. */
  public void compress(byte[] plain, int length, ByteSink sink) {
    sink.putVarint(length);
    byte[] out = sink.reserve(length + length / 6L + 4 * Long.BYTES);
    Arrays.fill(lastSeen, (char) 0);
    sink.resize(compress(plain, length, lastSeen, out, sink.size()));
  }

  private static int compress(byte[] plain, int length, char[] lastSeen, byte[] out, int start) {
    int end = start;
    int done = 0;
    int at = 1;
    while (at <= length - 2 * Long.BYTES) {
      long word = LittleEndian.get(plain, at);
      int slot =
          (int) (((word << UNHASHED_BITS) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BITS));
      int distance = (char) (at - lastSeen[slot]);
      lastSeen[slot] = (char) at;
      long differences = word ^ LittleEndian.get(plain, at - distance);
      if (differences << UNHASHED_BITS != 0 || distance == 0) {
        // Bytes that do not repeat are passed in ever longer strides.
        at += 1 + Math.min(64, (at - done) >>> 5);
        continue;
      }
      int repeatEnd = at;
      while (differences == 0 && repeatEnd <= length - 2 * Long.BYTES) {
        repeatEnd += Long.BYTES;
        differences =
            LittleEndian.get(plain, repeatEnd) ^ LittleEndian.get(plain, repeatEnd - distance);
      }
      repeatEnd += Long.numberOfTrailingZeros(differences) >>> 3;
      end = putLiteral(plain, done, at - done, out, end);
      end = putRepeat(distance, repeatEnd - at, out, end);
      at = repeatEnd;
      done = at;
    }
    return putLiteral(plain, done, length - done, out, end);
  }

  private static int putLiteral(byte[] plain, int from, int length, byte[] out, int at) {
    if (length > Snappy.LONG_LITERAL) {
      return putLongLiteral(plain, from, length, out, at);
    }
    // A literal of no bytes is written too, and then written over.
    out[at] = (byte) ((length - 1) << 2);
    TextBuilder.copy(plain, from, length, out, at + 1);
    return at + length + (-length >>> 31);
  }

  private static int putLongLiteral(byte[] plain, int from, int length, byte[] out, int at) {
    int width = Integer.BYTES - Integer.numberOfLeadingZeros(length - 1) / 8;
    LittleEndian.set(out, at, (length - 1L) << 8 | (Snappy.LONG_LITERAL + width - 1L) << 2);
    System.arraycopy(plain, from, out, at + 1 + width, length);
    return at + 1 + width + length;
  }

  private static int putRepeat(int distance, int length, byte[] out, int at) {
    int end = at;
    int rest = length;
    while (rest > Snappy.LONGEST_REPEAT) {
      LittleEndian.set(out, end, distance << 8 | (Snappy.LONGEST_REPEAT - 1) << 2 | Snappy.MIDDLE);
      end += 3;
      rest -= Snappy.LONGEST_REPEAT;
    }
    // Which form it takes is anybody's guess, so both are made.
    int extra = rest - Snappy.SHORTEST_REPEAT;
    int isNear = ((extra >>> 3 | distance >>> 11) - 1) >> 31;
    int near = (distance & 0xFF) << 8 | (distance >>> 8) << 5 | extra << 2 | Snappy.NEAR;
    int middle = distance << 8 | (rest - 1) << 2 | Snappy.MIDDLE;
    LittleEndian.set(out, end, (near & isNear) | (middle & ~isNear));
    return end + 3 + isNear;
  }
}
