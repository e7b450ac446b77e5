package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Small numbers in runs, each of one repeated value or of values packed into so many bits. */
final class RleDecoder {
  private final byte[] bytes;
  private final int end;
  private final int width;
  private final long mask;
  private int position;
  private long leftInRun;
  private boolean isPacked;
  private int repeated;
  private long bitOffset;

  /** Takes all that remains of the buffer. */
  RleDecoder(ByteBuffer in, int width) {
    ByteSource.require(width >= 0 && width <= Integer.SIZE);
    this.width = width;
    mask = (1L << width) - 1;
    bytes = in.array();
    position = in.arrayOffset() + in.position();
    end = position + in.remaining();
  }

  /** Single bits, as one packed run without its header. */
  static RleDecoder ofBits(ByteBuffer in) {
    RleDecoder bits = new RleDecoder(in, 1);
    bits.startPacked(in.remaining());
    return bits;
  }

  /** Passes so many if they are seen at a glance to have this value, and says whether it did. */
  boolean skipRunOf(int value, int count) {
    startRunIfNeeded();
    boolean skips = !isPacked && repeated == value && leftInRun >= count;
    leftInRun -= skips ? count : 0;
    return skips;
  }

  void skip(int count) {
    for (int left = count; left > 0; ) {
      left -= takeFromRun(left);
    }
  }

  int[] next(int count) {
    int[] values = new int[count];
    for (int done = 0; done < count; ) {
      int to = done + takeFromRun(count - done);
      if (isPacked) {
        unpack(values, done, to);
      } else if (repeated != 0) {
        Arrays.fill(values, done, to, repeated);
      }

      done = to;
    }
    return values;
  }

  /** Passes so many, and gives those at some ascending places among them. */
  int[] next(int count, int[] picks) {
    int[] values = new int[picks.length];
    int pick = 0;
    for (int done = 0; done < count; ) {
      int length = takeFromRun(count - done);
      long origin = bitOffset - (long) width * (done + length);
      done += length;
      for (; pick < picks.length && picks[pick] < done; pick++) {
        values[pick] =
            isPacked ? (int) (wordAt(origin + (long) width * picks[pick]) & mask) : repeated;
      }
    }
    return values;
  }

  /** So many values of one bit, 64 to a word. */
  long[] nextBits(int count) {
    long[] words = new long[count / Long.SIZE + 2];
    for (int done = 0; done < count; ) {
      int to = done + takeFromRun(count - done);
      while (done < to) {
        int length = Math.min(56, to - done);
        long bits = (isPacked ? wordAt(bitOffset - (to - done)) : -repeated) & ~(-1L << length);
        words[done >>> 6] |= bits << done;
        words[(done >>> 6) + 1] |= bits >>> 1 >>> ~done;
        done += length;
      }
    }
    return words;
  }

  /** Passes as many of so many as one run has, and returns their number. */
  private int takeFromRun(int most) {
    startRunIfNeeded();
    int length = (int) Math.min(leftInRun, most);
    leftInRun -= length;
    if (isPacked) {
      bitOffset += (long) width * length;
      ByteSource.require(bitOffset <= 8L * end);
    }
    return length;
  }

  /** Those that have just been passed. */
  private void unpack(int[] values, int from, int to) {
    long offset = bitOffset - (long) width * (to - from);
    int at = from;
    // A word has 57 bits that count, wherever in its first byte they start.
    for (; width <= 7 && at + 8 <= to; at += 8, offset += 8L * width) {
      long word = wordAt(offset);
      unpackFour(word, values, at);
      unpackFour(word >>> (4 * width), values, at + 4);
    }
    for (; width <= 14 && at + 4 <= to; at += 4, offset += 4L * width) {
      unpackFour(wordAt(offset), values, at);
    }
    for (; width <= 28 && at + 2 <= to; at += 2, offset += 2L * width) {
      long word = wordAt(offset);
      values[at] = (int) (word & mask);
      values[at + 1] = (int) ((word >>> width) & mask);
    }
    for (; at < to; at++, offset += width) {
      values[at] = (int) (wordAt(offset) & mask);
    }
  }

  private long wordAt(long offset) {
    return LittleEndian.getPadded(bytes, (int) (offset >>> 3)) >>> (offset & 7);
  }

  private void unpackFour(long word, int[] values, int at) {
    values[at + 3] = (int) ((word >>> (3 * width)) & mask);
    values[at] = (int) (word & mask);
    values[at + 1] = (int) ((word >>> width) & mask);
    values[at + 2] = (int) ((word >>> (2 * width)) & mask);
  }

  private void startRunIfNeeded() {
    while (leftInRun == 0) {
      long header = 0;
      int shift = 0;
      do {
        ByteSource.require(position < end && shift < Integer.SIZE);
        header |= (bytes[position] & 0x7FL) << shift;
        shift += 7;
      } while (bytes[position++] < 0);
      if ((header & 1) == 1) {
        startPacked(header >>> 1);
      } else {
        int length = (width + 7) / 8;
        long value = LittleEndian.getPadded(bytes, position) & ((1L << (8 * length)) - 1);
        position += length;
        ByteSource.require(position <= end && value <= mask);
        isPacked = false;
        leftInRun = header >>> 1;
        repeated = (int) value;
      }
    }
  }

  /** Some writers leave out the padding of the last eight. */
  private void startPacked(long eights) {
    isPacked = true;
    leftInRun = 8 * eights;
    bitOffset = 8L * position;
    position = (int) Math.min(end, position + eights * width);
  }
}
