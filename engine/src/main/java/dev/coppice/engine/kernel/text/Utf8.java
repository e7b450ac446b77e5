package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A view of one text's bytes. Counts are in characters, which are code points. */
public final class Utf8 {
  public static final Utf8 EMPTY = of("");

  private static final long EACH_BYTE = 0x0101010101010101L;

  final byte[] bytes;
  final int from;
  final int to;

  private Utf8(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
  }

  public static Utf8 of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  static Utf8 of(byte[] bytes) {
    return new Utf8(bytes, 0, bytes.length);
  }

  public static Utf8 at(TextVector text, int row) {
    TextArray entries = text.entries();
    int entry = text.codes()[row];
    return new Utf8(entries.bytes(), entries.start(entry), entries.end(entry));
  }

  public boolean isEmpty() {
    return from == to;
  }

  public int byteCount() {
    return to - from;
  }

  public int length() {
    int length = 0;
    for (int at = from; at < to; at++) {
      length += startsCharacter(bytes[at]) ? 1 : 0;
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
    while (end < to && (bytes[end] & 0xC0) == 0x80) {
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
    long left = occurrence;
    for (int at = advance(from, skipped); at >= from && at <= to; at += start < 0 ? -1 : 1) {
      if (occursAt(needle, at) && (at == to || startsCharacter(bytes[at])) && --left == 0) {
        return new Utf8(bytes, from, at).length() + 1;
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
    return new Utf8(bytes, from, at).length() + 1;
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

  public Utf8 toUpperCase() {
    return changeCase('a', 'z', Character::toUpperCase);
  }

  public Utf8 toLowerCase() {
    return changeCase('A', 'Z', Character::toLowerCase);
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
        done = at + target.to - target.from;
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

  /** The offset of the byte that lies some characters after another, or of the end. */
  int advance(int offset, long characters) {
    int at = offset;
    for (long left = characters; left > 0 && at < to; left--) {
      do {
        at++;
      } while (at < to && !startsCharacter(bytes[at]));
    }
    return at;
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
  boolean liesAt(byte[] text, int offset) {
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
  int findIn(byte[] text, int start, int end) {
    if (byteCount() >= KmpSearch.LEAST_BYTES) {
      return end - start < byteCount() ? -1 : new KmpSearch(this).next(text, start, end);
    }
    int span = byteCount() - 1;
    long firsts = EACH_BYTE * (bytes[from] & 0xFF);
    long lasts = EACH_BYTE * (bytes[to - 1] & 0xFF);
    int stop = end - span;
    for (int at = start; at < stop; at += Long.BYTES) {
      long misses =
          (LittleEndian.getPadded(text, at) ^ firsts)
              | (LittleEndian.getPadded(text, at + span) ^ lasts);
      // Marks every zero byte, and at times a byte above one, which the comparison then rejects.
      long candidates = (misses - EACH_BYTE) & ~misses & (EACH_BYTE << 7);
      for (; candidates != 0; candidates &= candidates - 1) {
        int candidate = at + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
        if (candidate < stop && liesAt(text, candidate)) {
          return candidate;
        }
      }
    }
    return -1;
  }

  private Utf8 changeCase(char firstLetter, char lastLetter, IntUnaryOperator beyondAscii) {
    byte[] changed = Arrays.copyOfRange(bytes, from, to);
    for (int at = 0; at < changed.length; at++) {
      if (changed[at] < 0) {
        int[] characters = toString().codePoints().map(beyondAscii).toArray();
        return of(new String(characters, 0, characters.length));
      }
      if (changed[at] >= firstLetter && changed[at] <= lastLetter) {
        changed[at] = (byte) (changed[at] ^ ('a' - 'A'));
      }
    }
    return of(changed);
  }

  private static boolean startsCharacter(byte unit) {
    return (unit & 0xC0) != 0x80;
  }
}
