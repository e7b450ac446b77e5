package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.work.YieldPoint;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** An immutable array of UTF-8 strings, laid end to end. Byte order is code point order. */
public final class TextArray {
  private static final int FEW_BYTES = 32;

  /** It has a byte that UTF-8 never has, so that no word of a text cancels it. */
  private static final long FIRST_SCRAMBLE = 0xA0761DFF78BD642FL;

  private static final long SECOND_SCRAMBLE = 0xE7037ED1A0B428DBL;

  /** Texts are read two words at a time. The last words overlap, which spares short ones a loop. */
  static final int PAIR = 2 * Long.BYTES;

  private final byte[] bytes;
  private final int[] offsets;
  private final int size;

  /** Entry {@code i} is {@code bytes[offsets[i], offsets[i + 1])}, and the first offset is 0. */
  public TextArray(byte[] bytes, int[] offsets, int size) {
    this.bytes = bytes;
    this.offsets = offsets;
    this.size = size;
  }

  public static TextArray of(String... strings) {
    TextBuilder builder = new TextBuilder(strings.length);
    for (String string : strings) {
      builder.add(string);
    }
    return builder.build();
  }

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Where each entry starts, and then where the last one ends. There may be more. */
  public int[] offsets() {
    return offsets;
  }

  public int byteCount() {
    return offsets[size];
  }

  public int start(int entry) {
    return offsets[entry];
  }

  public int end(int entry) {
    return offsets[entry + 1];
  }

  public int length(int entry) {
    return end(entry) - start(entry);
  }

  /** The entry that holds the byte at an offset. */
  public int entryAt(int offset) {
    int low = 0;
    int high = size - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (end(middle) > offset) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  public String string(int entry) {
    return new String(bytes, start(entry), length(entry), StandardCharsets.UTF_8);
  }

  /** Whether each byte is a character. This reads them all. */
  public boolean isAscii() {
    int words = byteCount() / Long.BYTES;
    long all = 0;
    for (int word = 0; word < words; word++) {
      all |= LittleEndian.get(bytes, Long.BYTES * word);
    }
    for (int at = Long.BYTES * words; at < byteCount(); at++) {
      all |= bytes[at];
    }
    return (all & 0x8080808080808080L) == 0;
  }

  /** Entries of the same lengths, in other bytes. */
  public TextArray withBytes(byte[] others) {
    return new TextArray(others, offsets, size);
  }

  public int compare(int entry, TextArray other, int otherEntry) {
    return compare(
        bytes,
        start(entry),
        end(entry),
        other.bytes,
        other.start(otherEntry),
        other.end(otherEntry));
  }

  static int compare(byte[] one, int from, int to, byte[] other, int otherFrom, int otherTo) {
    // The first words mostly decide, and cost far less than the general comparison takes to start.
    int common = Math.min(to - from, otherTo - otherFrom);
    for (int at = 0; at < FEW_BYTES; at += Long.BYTES) {
      long word = LittleEndian.getPadded(one, from + at);
      long otherWord = LittleEndian.getPadded(other, otherFrom + at);
      int alike = Long.numberOfTrailingZeros(word ^ otherWord) >>> 3;
      if (at + alike >= common) {
        return (to - from) - (otherTo - otherFrom);
      } else if (word != otherWord) {
        return Long.compareUnsigned(Long.reverseBytes(word), Long.reverseBytes(otherWord));
      }
    }
    return Arrays.compareUnsigned(one, from, to, other, otherFrom, otherTo);
  }

  /** A hash for use within this process: it may change, and must not be stored. */
  public long hash(int entry) {
    int from = start(entry);
    int to = end(entry);
    int length = to - from;
    long state = (length + 1) * SECOND_SCRAMBLE;
    if (length < Long.BYTES) {
      long word = LittleEndian.getPadded(bytes, from) & ~(-1L << (Byte.SIZE * length));
      state = fold(word ^ FIRST_SCRAMBLE, state);
    } else if (length <= PAIR) {
      state = mixed(state, from, to - Long.BYTES);
    } else {
      for (int at = from; to - at > 2 * PAIR; at += 2 * PAIR) {
        state = mixed(state, at, at + Long.BYTES);
        state = mixed(state, at + PAIR, at + PAIR + Long.BYTES);
      }
      int last = Math.max(from, to - 2 * PAIR);
      state = mixed(state, last, last + Long.BYTES);
      state = mixed(state, to - PAIR, to - Long.BYTES);
    }
    return fold(state, SECOND_SCRAMBLE);
  }

  private long mixed(long state, int first, int second) {
    return fold(
        LittleEndian.get(bytes, first) ^ FIRST_SCRAMBLE, LittleEndian.get(bytes, second) ^ state);
  }

  /** Mixes the halves of the 128-bit product. */
  private static long fold(long left, long right) {
    return (left * right) ^ Math.multiplyHigh(left, right);
  }

  /** A copy of some entries that follow one another. */
  public TextArray slice(int first, int count) {
    int[] ends = new int[count + 1];
    for (int at = 0; at <= count; at++) {
      ends[at] = offsets[first + at] - offsets[first];
    }
    byte[] copy = new byte[ends[count] + TextBuilder.SLACK];
    System.arraycopy(bytes, offsets[first], copy, 0, ends[count]);
    return new TextArray(copy, ends, count);
  }

  /** A copy of the given entries, in that order. */
  public TextArray take(int[] entries, int count) {
    long textBytes = 0;
    for (int i = 0; i < count; i++) {
      textBytes += length(entries[i]);
    }
    TextBuilder builder = new TextBuilder(count, textBytes);
    for (int i = 0; i < count; i++) {
      YieldPoint.passAt(i);
      builder.add(this, entries[i]);
    }
    return builder.build();
  }
}
