package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.work.YieldPoint;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** An immutable array of UTF-8 strings, laid end to end. Byte order is code point order. */
public final class TextArray {
  private static final int FEW_BYTES = 32;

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
