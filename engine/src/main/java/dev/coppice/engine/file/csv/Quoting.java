package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.file.csv.read.NonDataLine;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Quotes the fields that would otherwise be misread when the file is loaded without options. */
final class Quoting {
  /** So many bytes are searched without a branch. */
  private static final int STRIDE = 1 << 10;

  private final int quote;
  private final byte[] nullText;

  /** By byte, whether it has to be within quotes. */
  private final boolean[] special = new boolean[256];

  Quoting(String delimiter, int quote, byte[] nullText) {
    this.quote = quote;
    this.nullText = nullText;
    // Any usual delimiter could be taken for the file's.
    String marks =
        delimiter + "\r\n\0" + (quote == CsvDialect.NO_QUOTE ? "" : ",;|\t" + (char) quote);
    for (byte mark : marks.getBytes(StandardCharsets.UTF_8)) {
      special[mark & 0xFF] |= mark >= 0;
    }
    special[delimiter.getBytes(StandardCharsets.UTF_8)[0] & 0xFF] = true;
  }

  /** Whether no number, date or truth value in its usual form has a byte that needs quotes. */
  boolean sparesValues() {
    return IntStream.range(0, 128)
        .noneMatch(
            each ->
                special[each] && (Character.isLetterOrDigit(each) || "+-.: ".indexOf(each) >= 0));
  }

  /** Whether none of a column's values needs quotes. */
  boolean spares(TextVector texts, boolean isText, boolean startsLine) {
    TextArray entries = texts.entries();
    int[] codes = texts.codes();
    boolean isSearched = entries.size() <= texts.size();
    if (isSearched && hasSpecial(entries.bytes(), 0, entries.byteCount())) {
      return false;
    }
    for (int row = 0; row < texts.size(); row++) {
      int entry = codes[row];
      if (!texts.isNull(row)
          && (isMistakable(entries, entry, isText, startsLine)
              || (!isSearched
                  && hasSpecial(entries.bytes(), entries.start(entry), entries.end(entry))))) {
        return false;
      }
    }
    return true;
  }

  /**
   * Writes one field.
   *
   * @param isText false for a number, a date or the like
   * @param startsLine only then can it be taken for a footer
   */
  void write(TextArray texts, int entry, boolean isText, boolean startsLine, ByteSink out) {
    if (isMistakable(texts, entry, isText, startsLine)
        || hasSpecial(texts.bytes(), texts.start(entry), texts.end(entry))) {
      writeQuoted(texts, entry, out);
    } else {
      out.put(texts.bytes(), texts.start(entry), texts.length(entry));
    }
  }

  /** A header that is all quoted says that a row without values is a row of NULLs. */
  void writeName(String name, ByteSink out) {
    if (quote == CsvDialect.NO_QUOTE) {
      write(TextArray.of(name), 0, false, false, out);
    } else {
      writeQuoted(TextArray.of(name), 0, out);
    }
  }

  private boolean hasSpecial(byte[] bytes, int from, int to) {
    boolean found = false;
    for (int at = from; at < to && !found; at += STRIDE) {
      for (int each = at, end = Math.min(to, at + STRIDE); each < end; each++) {
        found |= special[bytes[each] & 0xFF];
      }
    }
    return found;
  }

  /** Whether it could be taken for NULL, or for the layout of a report. */
  private boolean isMistakable(TextArray texts, int entry, boolean isText, boolean startsLine) {
    int start = texts.start(entry);
    int end = texts.end(entry);
    return start == end
        || (end - start == nullText.length
            && Arrays.equals(texts.bytes(), start, end, nullText, 0, nullText.length))
        || (isText && quote != CsvDialect.NO_QUOTE && looksLikeLayout(texts, entry, startsLine));
  }

  private static boolean looksLikeLayout(TextArray texts, int entry, boolean startsLine) {

    int first = texts.bytes()[texts.start(entry)] & 0xFF;
    int last = texts.bytes()[texts.end(entry) - 1] & 0xFF;
    // A byte-order mark starts with EF.
    return first <= ' '
        || last <= ' '
        || first == '-'
        || first == '+'
        || (startsLine && (first == 0xEF || isFooter(texts, entry)));
  }

  /** Every footer has a blank, which spares most texts the pattern. */
  private static boolean isFooter(TextArray texts, int entry) {
    for (int at = texts.start(entry); at < texts.end(entry); at++) {
      if (texts.bytes()[at] == ' ') {
        return NonDataLine.isFooter(texts.string(entry));
      }
    }
    return false;
  }

  private void writeQuoted(TextArray texts, int entry, ByteSink out) {
    if (quote == CsvDialect.NO_QUOTE) {
      throw unfit(texts, entry, "needs quotes, which QUOTE '' rules out");
    }
    byte[] bytes = texts.bytes();
    int from = texts.start(entry);
    out.put(quote);
    for (int at = from; at < texts.end(entry); at++) {
      if (bytes[at] == quote) {
        out.put(bytes, from, at + 1 - from);
        from = at;
      } else if (bytes[at] == 0) {
        throw unfit(
            texts, entry, "has a NUL character, which no text file holds; write Parquet or Arrow");
      }
    }
    out.put(bytes, from, texts.end(entry) - from);
    out.put(quote);
  }

  private static CoppiceException unfit(TextArray texts, int entry, String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_CONVERSION, Utf8.of(texts.string(entry)).quoted() + " " + reason);
  }
}
