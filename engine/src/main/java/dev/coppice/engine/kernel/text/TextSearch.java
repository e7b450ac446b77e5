package dev.coppice.engine.kernel.text;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.LittleEndian;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Looks for one text in another, and cuts or changes it where that is found. */
public final class TextSearch {
  private TextSearch() {}

  public static boolean startsWith(Utf8 text, Utf8 needle) {
    return occursAt(text, needle, text.from);
  }

  public static boolean endsWith(Utf8 text, Utf8 needle) {
    return occursAt(text, needle, text.to - needle.byteCount());
  }

  public static boolean contains(Utf8 text, Utf8 needle) {
    return find(text, needle, text.from) >= 0;
  }

  /**
   * Where the needle occurs for the given time, counted from 1; 0 if it does not. Occurrences may
   * overlap.
   *
   * @param start the first position to try; if negative, it counts from the end and the search goes
   *     backwards
   */
  public static int positionOf(Utf8 text, Utf8 needle, long start, long occurrence) {
    long skipped = start < 0 ? text.length() + start : start - 1;
    if (skipped < 0 || (skipped > 0 && skipped > text.length())) {
      return 0;
    }
    if (needle.byteCount() >= KmpSearch.LEAST_BYTES) {
      return positionOfLong(
          text,
          needle,
          CodePoints.advance(text.bytes, text.from, text.to, skipped),
          start < 0,
          occurrence);
    }
    if (start > 0 && occurrence == 1) {
      int found = find(text, needle, CodePoints.advance(text.bytes, text.from, text.to, skipped));
      return found < 0 ? 0 : CodePoints.count(text.bytes, text.from, found) + 1;
    }
    long left = occurrence;
    for (int at = CodePoints.advance(text.bytes, text.from, text.to, skipped);
        at >= text.from && at <= text.to;
        at += start < 0 ? -1 : 1) {
      if (occursAt(text, needle, at)
          && (at == text.to || CodePoints.startsCharacter(text.bytes[at]))
          && --left == 0) {
        return CodePoints.count(text.bytes, text.from, at) + 1;
      }
    }
    return 0;
  }

  private static int positionOfLong(
      Utf8 text, Utf8 needle, int start, boolean backwards, long occurrence) {
    int length = needle.byteCount();
    int end = backwards ? Math.min(text.to, start + length) : text.to;
    KmpSearch search = new KmpSearch(needle);
    int first = search.next(text.bytes, backwards ? text.from : start, end);
    int[] found =
        IntStream.iterate(first, at -> at >= 0, at -> search.next(text.bytes, at + length, end))
            .toArray();
    if (occurrence > found.length) {
      return 0;
    }
    int at = found[(int) (backwards ? found.length - occurrence : occurrence - 1)];
    return CodePoints.count(text.bytes, text.from, at) + 1;
  }

  /**
   * One of the pieces between the occurrences of a delimiter, or an empty text. An empty delimiter
   * does not occur.
   *
   * @param number from 1 for the first, or from -1 for the last
   */
  public static Utf8 piece(Utf8 text, Utf8 delimiter, long number) {
    long skipped = number > 0 ? number - 1 : number + 1;
    if (number < 0) {
      for (int at = endOfPiece(text, delimiter, text.from);
          at < text.to;
          at = endOfPiece(text, delimiter, at + delimiter.byteCount())) {
        skipped++;
      }
    }
    int start = text.from;
    int end = endOfPiece(text, delimiter, start);
    for (; skipped > 0 && end < text.to; skipped--) {
      start = end + delimiter.byteCount();
      end = endOfPiece(text, delimiter, start);
    }
    return skipped == 0 ? text.between(start, end) : Utf8.EMPTY;
  }

  private static int endOfPiece(Utf8 text, Utf8 delimiter, int start) {
    int found = delimiter.isEmpty() ? -1 : find(text, delimiter, start);
    return found < 0 ? text.to : found;
  }

  /** Without the leading characters that occur among the given ones. */
  public static Utf8 trimStart(Utf8 text, Utf8 characters) {
    int start = text.from;
    while (start < text.to && contains(characters, characterAt(text, start))) {
      ProductLimit.MATCH_STEPS.check((long) (start - text.from) * characters.byteCount());
      start = CodePoints.advance(text.bytes, start, text.to, 1);
    }
    return text.between(start, text.to);
  }

  /** Without the trailing characters that occur among the given ones. */
  public static Utf8 trimEnd(Utf8 text, Utf8 characters) {
    int end = text.to;
    for (int at = text.to - 1; at >= text.from; at--) {
      if (CodePoints.startsCharacter(text.bytes[at])) {
        if (!contains(characters, characterAt(text, at))) {
          break;
        }
        ProductLimit.MATCH_STEPS.check((long) (text.to - end) * characters.byteCount());
        end = at;
      }
    }
    return text.between(text.from, end);
  }

  /** Appends a text with each occurrence of the target replaced. */
  public static void appendReplacing(Utf8 text, Utf8 target, Utf8 replacement, TextOutput out) {
    int done = text.from;
    if (!target.isEmpty()) {
      for (int at = find(text, target, done); at >= 0; at = find(text, target, done)) {
        out.append(text.bytes, done, at);
        replacement.appendTo(out);
        done = at + target.byteCount();
      }
    }
    out.append(text.bytes, done, text.to);
  }

  private static Utf8 characterAt(Utf8 text, int offset) {
    return text.between(offset, text.to).first(1);
  }

  private static boolean occursAt(Utf8 text, Utf8 needle, int offset) {
    return offset >= text.from
        && needle.byteCount() <= text.to - offset
        && liesAt(needle, text.bytes, offset);
  }

  private static int find(Utf8 text, Utf8 needle, int start) {
    return needle.isEmpty() ? start : findIn(needle, text.bytes, start, text.to);
  }

  /** Whether an array, which has room for the needle at an offset, holds it there. */
  public static boolean liesAt(Utf8 needle, byte[] text, int offset) {
    int length = needle.byteCount();
    if (length > Long.BYTES) {
      return Arrays.equals(needle.bytes, needle.from, needle.to, text, offset, offset + length);
    }
    return length == 0
        || (LittleEndian.getPadded(needle.bytes, needle.from)
                    ^ LittleEndian.getPadded(text, offset))
                << (Long.SIZE - Byte.SIZE * length)
            == 0;
  }

  /**
   * Where the needle, which is not empty, first occurs within {@code text[start, end)}; -1 if it
   * does not. Eight places at a time are tried for its first and last byte.
   */
  public static int findIn(Utf8 needle, byte[] text, int start, int end) {
    if (needle.byteCount() >= KmpSearch.LEAST_BYTES) {
      return end - start < needle.byteCount() ? -1 : new KmpSearch(needle).next(text, start, end);
    }
    int span = needle.byteCount() - 1;
    long firsts = EACH_BYTE * (needle.bytes[needle.from] & 0xFF);
    long lasts = EACH_BYTE * (needle.bytes[needle.to - 1] & 0xFF);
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
        if (candidate < stop && liesAt(needle, text, candidate)) {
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
}
