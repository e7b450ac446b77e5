package dev.coppice.engine.kernel.text;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A view of one text's bytes. Counts are in characters, which are code points. */
public final class Utf8 {
  public static final Utf8 EMPTY = of("");

  final byte[] bytes;
  final int from;
  final int to;

  Utf8(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
  }

  public static Utf8 of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  public static Utf8 of(byte[] bytes) {
    return new Utf8(bytes, 0, bytes.length);
  }

  public static Utf8 at(TextVector text, int row) {
    TextArray entries = text.entries();
    int entry = text.codes()[row];
    return new Utf8(entries.bytes(), entries.start(entry), entries.end(entry));
  }

  /** The array that holds it, among other things. */
  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  /** The text between two offsets of the same array. */
  public Utf8 between(int start, int end) {
    return new Utf8(bytes, start, end);
  }

  /** A copy that is quicker to look for, as whole words of it can be read. */
  public Utf8 withSlack() {
    return new Utf8(Arrays.copyOfRange(bytes, from, to + Long.BYTES), 0, byteCount());
  }

  public boolean isEmpty() {
    return from == to;
  }

  public int byteCount() {
    return to - from;
  }

  public int length() {
    return length(bytes, from, to);
  }

  static int length(byte[] bytes, int from, int to) {
    int length = to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = LittleEndian.getPadded(bytes, at);
      long continuing = word & ~(word << 1) & HIGH_BITS;
      long within = continuing << (Byte.SIZE * Math.max(0, at + Long.BYTES - to));
      // The product adds all the bytes up in the highest.
      length -= (int) (((within >>> 7) * EACH_BYTE) >>> 56);
    }
    return length;
  }

  /** The first characters, or all if there are fewer. */
  public Utf8 first(long count) {
    return new Utf8(bytes, from, advance(from, count));
  }

  /** The first characters that fit so many bytes. */
  public Utf8 firstBytes(long count) {
    int end = from + (int) Math.min(count, to - from);
    while (end < to && !startsCharacter(bytes[end])) {
      end--;
    }
    return new Utf8(bytes, from, end);
  }

  /** All but the first characters. */
  public Utf8 skip(long count) {
    return new Utf8(bytes, advance(from, count), to);
  }

  public boolean startsWith(Utf8 needle) {
    return occursAt(needle, from);
  }

  public boolean endsWith(Utf8 needle) {
    return occursAt(needle, to - needle.byteCount());
  }

  public boolean contains(Utf8 needle) {
    return find(needle, from) >= 0;
  }

  /**
   * Where the needle occurs for the given time, counted from 1; 0 if it does not. Occurrences may
   * overlap.
   *
   * @param start the first position to try; if negative, it counts from the end and the search goes
   *     backwards
   */
  public int positionOf(Utf8 needle, long start, long occurrence) {
    long skipped = start < 0 ? length() + start : start - 1;
    if (skipped < 0 || (skipped > 0 && skipped > length())) {
      return 0;
    }
    if (needle.byteCount() >= KmpSearch.LEAST_BYTES) {
      return positionOfLong(needle, advance(from, skipped), start < 0, occurrence);
    }
    if (start > 0 && occurrence == 1) {
      int found = find(needle, advance(from, skipped));
      return found < 0 ? 0 : length(bytes, from, found) + 1;
    }
    long left = occurrence;
    for (int at = advance(from, skipped); at >= from && at <= to; at += start < 0 ? -1 : 1) {
      if (occursAt(needle, at) && (at == to || startsCharacter(bytes[at])) && --left == 0) {
        return length(bytes, from, at) + 1;
      }
    }
    return 0;
  }

  private int positionOfLong(Utf8 needle, int start, boolean backwards, long occurrence) {
    int length = needle.byteCount();
    int end = backwards ? Math.min(to, start + length) : to;
    KmpSearch search = new KmpSearch(needle);
    int first = search.next(bytes, backwards ? from : start, end);
    int[] found =
        IntStream.iterate(first, at -> at >= 0, at -> search.next(bytes, at + length, end))
            .toArray();
    if (occurrence > found.length) {
      return 0;
    }
    int at = found[(int) (backwards ? found.length - occurrence : occurrence - 1)];
    return length(bytes, from, at) + 1;
  }

  /**
   * One of the pieces between the occurrences of a delimiter, or an empty text. An empty delimiter
   * does not occur.
   *
   * @param number from 1 for the first, or from -1 for the last
   */
  public Utf8 piece(Utf8 delimiter, long number) {
    long skipped = number > 0 ? number - 1 : number + 1;
    if (number < 0) {
      for (int at = endOfPiece(delimiter, from);
          at < to;
          at = endOfPiece(delimiter, at + delimiter.byteCount())) {
        skipped++;
      }
    }
    int start = from;
    int end = endOfPiece(delimiter, start);
    for (; skipped > 0 && end < to; skipped--) {
      start = end + delimiter.byteCount();
      end = endOfPiece(delimiter, start);
    }
    return skipped == 0 ? new Utf8(bytes, start, end) : EMPTY;
  }

  private int endOfPiece(Utf8 delimiter, int start) {
    int found = delimiter.isEmpty() ? -1 : find(delimiter, start);
    return found < 0 ? to : found;
  }

  /** Without the leading characters that occur among the given ones. */
  public Utf8 trimStart(Utf8 characters) {
    int start = from;
    while (start < to && characters.find(characterAt(start), characters.from) >= 0) {
      ProductLimit.MATCH_STEPS.check((long) (start - from) * characters.byteCount());
      start = advance(start, 1);
    }
    return new Utf8(bytes, start, to);
  }

  /** Without the trailing characters that occur among the given ones. */
  public Utf8 trimEnd(Utf8 characters) {
    int end = to;
    for (int at = to - 1; at >= from; at--) {
      if (startsCharacter(bytes[at])) {
        if (characters.find(characterAt(at), characters.from) < 0) {
          break;
        }
        ProductLimit.MATCH_STEPS.check((long) (to - end) * characters.byteCount());
        end = at;
      }
    }
    return new Utf8(bytes, from, end);
  }

  public void appendTo(TextBuilder out) {
    out.append(bytes, from, to);
  }

  public void appendTo(TextOutput out) {
    out.append(bytes, from, to);
  }

  /** Appends this text with each occurrence of the target replaced. */
  public void appendReplacing(Utf8 target, Utf8 replacement, TextOutput out) {
    int done = from;
    if (!target.isEmpty()) {
      for (int at = find(target, done); at >= 0; at = find(target, done)) {
        out.append(bytes, done, at);
        replacement.appendTo(out);
        done = at + target.byteCount();
      }
    }
    out.append(bytes, done, to);
  }

  @Override
  public String toString() {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }

  /** The text in quotes for a message, cut short if it is long. */
  public String quoted() {
    Utf8 start = first(100);
    return Values.toSql(start.to < to ? start + "..." : toString());
  }

  private int advance(int offset, long characters) {
    return advance(bytes, offset, to, characters);
  }

  /** The offset of the byte that lies some characters after another, or of the end. */
  static int advance(byte[] bytes, int from, int to, long characters) {
    if (characters >= to - from) {
      return to;
    }
    int at = from;
    for (int left = (int) Math.max(0, characters); left > 0 && at < to; ) {
      long beyondAscii = LittleEndian.getPadded(bytes, at) & HIGH_BITS;
      int ascii = Math.min(left, Long.numberOfTrailingZeros(beyondAscii) >>> 3);
      at = ascii > 0 ? at + ascii : endOfCharacter(bytes, at, to);
      left -= Math.max(1, ascii);
    }
    return Math.min(at, to);
  }

  private Utf8 characterAt(int offset) {
    return new Utf8(bytes, offset, advance(offset, 1));
  }

  private boolean occursAt(Utf8 needle, int offset) {
    return offset >= from && needle.byteCount() <= to - offset && needle.liesAt(bytes, offset);
  }

  private int find(Utf8 needle, int start) {
    return needle.isEmpty() ? start : needle.findIn(bytes, start, to);
  }

  /** Whether an array, which has room for this text at an offset, holds it there. */
  public boolean liesAt(byte[] text, int offset) {
    int length = byteCount();
    if (length > Long.BYTES) {
      return Arrays.equals(bytes, from, to, text, offset, offset + length);
    }
    return length == 0
        || (LittleEndian.getPadded(bytes, from) ^ LittleEndian.getPadded(text, offset))
                << (Long.SIZE - Byte.SIZE * length)
            == 0;
  }

  /**
   * Where this text, which is not empty, first occurs within {@code text[start, end)}; -1 if it
   * does not. Eight places at a time are tried for its first and last byte.
   */
  public int findIn(byte[] text, int start, int end) {
    if (byteCount() >= KmpSearch.LEAST_BYTES) {
      return end - start < byteCount() ? -1 : new KmpSearch(this).next(text, start, end);
    }
    int span = byteCount() - 1;
    long firsts = EACH_BYTE * (bytes[from] & 0xFF);
    long lasts = EACH_BYTE * (bytes[to - 1] & 0xFF);
    int stop = end - span;
    int safeStop = Math.min(end, text.length - Long.BYTES + 1) - span;
    for (int at = start; at < stop; at += Long.BYTES) {
      while (at < safeStop
          && candidates(
                  LittleEndian.get(text, at) ^ firsts, LittleEndian.get(text, at + span) ^ lasts)
              == 0) {
        at += Long.BYTES;
      }
      long candidates =
          candidates(
              LittleEndian.getPadded(text, at) ^ firsts,
              LittleEndian.getPadded(text, at + span) ^ lasts);
      for (; candidates != 0; candidates &= candidates - 1) {
        int candidate = at + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
        if (candidate < stop && liesAt(text, candidate)) {
          return candidate;
        }
      }
    }
    return -1;
  }

  /** Marks each byte that is zero in both words, and at times a byte above such a one. */
  private static long candidates(long one, long other) {
    long misses = one | other;
    return (misses - EACH_BYTE) & ~misses & HIGH_BITS;
  }

  /** The offset after the character that starts at another; at the end, one more than that. */
  public static int endOfCharacter(byte[] bytes, int start, int to) {
    int at = start + 1;
    while (at < to && !startsCharacter(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The character between two offsets. */
  public static int codePoint(byte[] bytes, int start, int end) {
    int character = bytes[start] >= 0 ? bytes[start] : bytes[start] & (0x7F >> (end - start));
    for (int at = start + 1; at < end; at++) {
      character = character << 6 | (bytes[at] & 0x3F);
    }
    return character;
  }

  public static int byteCountOf(int character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  }

  public static boolean startsCharacter(byte unit) {
    return (unit & 0xC0) != 0x80;
  }
}
