package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.format.codec.Varints;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/**
 * Decodes Snappy's raw format. The low two bits of a tag tell a literal from three sizes of repeat.
 */
public final class Snappy {
  private static final int LITERAL = 0;
  static final int NEAR = 1;
  static final int MIDDLE = 2;

  /** From this tag on, a literal's length is in the bytes that follow. */
  static final int LONG_LITERAL = 60;

  static final int SHORTEST_REPEAT = 4;
  static final int LONGEST_REPEAT = 64;

  /** How many bytes beyond its input a decompression may read. */
  public static final int SLACK = 4 * Long.BYTES;

  /** The most that a literal and a repeat write, when both are copied a word at a time. */
  private static final int LONGEST_STEP = 2 * LONGEST_REPEAT;

  /** The length that stands for a tag which the quick loop leaves alone. */
  private static final int SLOW = 255;

  /**
   * By tag: a repeat's length in the lowest byte, and above it what the tag has of its distance.
   */
  private static final int[] REPEATS =
      IntStream.range(0, 256)
          .map(
              tag ->
                  switch (tag & 3) {
                    case NEAR -> SHORTEST_REPEAT + ((tag >>> 2) & 7) + ((tag >>> 5) << 16);
                    case MIDDLE -> (tag >>> 2) + 1;
                    default -> SLOW;
                  })
          .toArray();

  private final byte[] bytes;
  private final int end;
  private final int size;
  private int read;
  private int written;

  /**
   * Prepares to write so many bytes to the start of the array that holds the input after them.
   *
   * @param in has {@link #SLACK} after it
   */
  public Snappy(ByteBuffer in, int size) {
    ByteSource.require(size == 0 || Varints.read(in) == size);
    this.size = size;
    bytes = in.array();
    read = in.arrayOffset() + in.position();
    end = read + in.remaining();
  }

  /** Goes on until at least so many bytes are written, and returns how many are. */
  public int decompressTo(int wanted) {
    while (written < wanted) {
      quickSteps(Math.min(wanted, size - LONGEST_STEP));
      anyStep();
    }
    ByteSource.require(written < size ? read < end : read == end);
    return written;
  }

  /** Copies whole words, a literal and a repeat at a time, until it meets a rarer tag. */
  private void quickSteps(int limit) {
    byte[] all = bytes;
    int in = read;
    int out = written;
    while (out < limit) {
      long word = LittleEndian.get(all, in);
      int tag = (int) word & 0xFF;
      if ((tag & 3) == LITERAL) {
        int length = (tag >>> 2) + 1;
        if (length <= 4) {
          // Most literals among numbers are this short, and the word holds the repeat as well.
          LittleEndian.set(all, out, word >>> 8);
          word = word >>> 16 >>> (2 * tag);
        } else if (length <= LONG_LITERAL) {
          copy(all, in + 1, out, length);
          word = LittleEndian.get(all, in + 1 + length);
        } else {
          break;
        }
        in += 1 + length;
        out += length;
        tag = (int) word & 0xFF;
      }
      int kind = tag & 3;
      int length = REPEATS[tag] & 0xFF;
      int distance = (REPEATS[tag] >>> 8) + ((int) (word >>> 8) & ~(-1 << (8 * kind)));
      if (length <= Long.BYTES && distance >= length) {
        LittleEndian.set(all, out, LittleEndian.get(all, out - distance));
      } else if (length != SLOW && distance >= Long.BYTES) {
        copy(all, out - distance, out, length);
      } else {
        break;
      }
      in += 1 + kind;
      out += length;
    }
    read = in;
    written = out;
  }

  /** A loop over up to four pairs of words would cost more to start than to run. */
  private static void copy(byte[] all, int from, int to, int length) {
    copyTwoWords(all, from, to);
    if (length > 16) {
      copyTwoWords(all, from + 16, to + 16);
      if (length > 32) {
        copyTwoWords(all, from + 32, to + 32);
        if (length > 48) {
          copyTwoWords(all, from + 48, to + 48);
        }
      }
    }
  }

  private static void copyTwoWords(byte[] all, int from, int to) {
    LittleEndian.set(all, to, LittleEndian.get(all, from));
    LittleEndian.set(all, to + Long.BYTES, LittleEndian.get(all, from + Long.BYTES));
  }

  private void anyStep() {
    int tag = bytes[read++] & 0xFF;
    int kind = tag & 3;
    int code = tag >>> 2;
    int count = kind == LITERAL ? Math.max(0, code - LONG_LITERAL + 1) : 1 << (kind - 1);
    int number = (int) (LittleEndian.get(bytes, read) & ((1L << (8 * count)) - 1));
    read += count;
    int length =
        kind == NEAR
            ? SHORTEST_REPEAT + (code & 7)
            : 1 + (kind == LITERAL && count > 0 ? number : code);
    ByteSource.require(length > 0 && length <= size - written);
    if (kind == LITERAL) {
      ByteSource.require(length <= end - read);
      System.arraycopy(bytes, read, bytes, written, length);
      read += length;
    } else {
      Repeats.copy(bytes, written, kind == NEAR ? (code >>> 3) << 8 | number : number, length);
    }
    written += length;
  }
}
