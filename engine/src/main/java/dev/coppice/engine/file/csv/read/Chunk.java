package dev.coppice.engine.file.csv.read;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.OptionalInt;

/** Whole records of a text, in UTF-8. */
public final class Chunk {
  public static final int PADDING = Long.SIZE + 2 * Long.BYTES;

  private final byte[] bytes;
  private final int length;

  /** The array must have padding after the text, where a line feed is put. */
  public Chunk(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
    bytes[length] = '\n';
  }

  byte[] bytes() {
    return bytes;
  }

  public int length() {
    return length;
  }

  /** A byte in each place of a word. */
  public static long repeated(int value) {
    return EACH_BYTE * (value & 0xFF);
  }

  /** Has the high bit of the first byte in which the words agree, and of none before it. */
  private static long firstMatch(long word, long pattern) {
    long difference = word ^ pattern;
    return (difference - EACH_BYTE) & ~difference & HIGH_BITS;
  }

  /** The offset of a byte's first occurrence, or the end. There must be padding after that. */
  public static int find(byte[] bytes, int value, int from, int to) {
    long pattern = repeated(value);
    for (int at = from; at < to; at += Long.BYTES) {
      long found = firstMatch(LittleEndian.get(bytes, at), pattern);
      if (found != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return to;
  }

  /** The offset of the first NUL or the first byte that is not UTF-8, if there is one. */
  public OptionalInt firstBadByte() {
    if (isAsciiWithoutNul(bytes, length)) {
      return OptionalInt.empty();
    }
    int end = find(bytes, 0, 0, length);
    if (end == length && com.google.common.base.Utf8.isWellFormed(bytes, 0, length)) {
      return OptionalInt.empty();
    }
    ByteBuffer text = ByteBuffer.wrap(bytes, 0, end);
    StandardCharsets.UTF_8.newDecoder().decode(text, CharBuffer.allocate(end), true);
    return text.position() < length ? OptionalInt.of(text.position()) : OptionalInt.empty();
  }

  private static boolean isAsciiWithoutNul(byte[] bytes, int length) {
    long suspect = 0;
    int words = length / Long.BYTES;
    for (int at = 0; at < words; at++) {
      long word = LittleEndian.get(bytes, Long.BYTES * at);
      suspect |= word | (word - EACH_BYTE);
    }
    for (int at = Long.BYTES * words; at < length; at++) {
      suspect |= bytes[at] | (bytes[at] - 1);
    }
    return (suspect & HIGH_BITS) == 0;
  }

  /**
   * A bit for each byte up to the line feed after the text. It is set for every delimiter and line
   * end, and for a few other bytes that are cheaper to let in.
   */
  long[] marks(byte delimiter) {
    long[] marks = new long[length / Long.SIZE + 1];
    long pattern = repeated(delimiter & 0x7F);
    for (int at = 0; at < marks.length; at++) {
      marks[at] = marksIn(bytes, Long.SIZE * at, pattern);
    }
    return marks;
  }

  private static long marksIn(byte[] bytes, int from, long pattern) {
    long marks = 0;
    for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
      long word = LittleEndian.get(bytes, from + at);
      long low = word & ~HIGH_BITS;
      // The sums carry into a byte's high bit unless it is the delimiter, or no more than a return.
      long others = ((low ^ pattern) + ~HIGH_BITS) & ((low + EACH_BYTE * (0x7F - '\r')) | word);
      // The product gathers the eight high bits in its top byte.
      marks |= ((~others & HIGH_BITS) * 0x0002040810204081L) >>> 56 << at;
    }
    return marks;
  }

  /** How many lines end between two offsets. */
  int linesIn(int from, int to) {
    int lines = 0;
    for (int at = from; at < to; at++) {
      lines += endsLine(at) ? 1 : 0;
    }
    return lines;
  }

  boolean endsLine(int at) {
    return bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n');
  }

  public String text(int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }
}
