package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.file.csv.read.NonDataLine;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.TextArray;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Quotes the fields that would otherwise be misread when the file is loaded without options. */
final class Quoting {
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

  /** A number, a date or the like. */
  void writeValue(TextArray texts, int entry, ByteSink out) {
    if (isMistakable(texts, entry)) {
      writeQuoted(texts, entry, out);
    } else {
      out.put(texts.bytes(), texts.start(entry), texts.length(entry));
    }
  }

  /** Any text. Only one that starts its line can be taken for a footer. */
  void writeText(TextArray texts, int entry, boolean startsLine, ByteSink out) {
    if (quote != CsvDialect.NO_QUOTE && looksLikeLayout(texts, entry, startsLine)) {
      writeQuoted(texts, entry, out);
    } else {
      writeValue(texts, entry, out);
    }
  }

  /** A header that is all quoted says that a row without values is a row of NULLs. */
  void writeName(String name, ByteSink out) {
    if (quote == CsvDialect.NO_QUOTE) {
      writeValue(TextArray.of(name), 0, out);
    } else {
      writeQuoted(TextArray.of(name), 0, out);
    }
  }

  private boolean isMistakable(TextArray texts, int entry) {
    byte[] bytes = texts.bytes();
    int start = texts.start(entry);
    int end = texts.end(entry);
    boolean hasSpecial = false;
    for (int at = start; at < end; at++) {
      hasSpecial |= special[bytes[at] & 0xFF];
    }
    return hasSpecial
        || start == end
        || (end - start == nullText.length
            && Arrays.equals(bytes, start, end, nullText, 0, nullText.length));
  }

  private static boolean looksLikeLayout(TextArray texts, int entry, boolean startsLine) {
    if (texts.length(entry) == 0) {
      return false;
    }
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
