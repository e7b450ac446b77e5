package dev.coppice.engine.copy;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.vector.Batch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;

/**
 * The records of a UTF-8 CSV file, as batches of text. All must have as many fields as the first.
 */
final class CsvFile implements AutoCloseable {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /** Rows of long texts come in smaller batches. */
  private static final int BATCH_CHARACTERS = 1 << 20;

  private final Path path;
  private final FieldCollector collector;
  private final boolean takesEmptyRows;
  private final BufferedReader text;
  private final Iterator<FieldCollector> records;
  private final long[] lines = new long[Batch.TARGET_SIZE];
  private int width;

  CsvFile(Path path, CsvOptions options) {
    this.path = path;
    this.collector = new FieldCollector(Objects.requireNonNullElse(options.nullText(), ""));
    this.takesEmptyRows = options.nullText() != null;
    try {
      // The library's own decoding would put U+FFFD in the place of bad bytes, and go on.
      this.text = Files.newBufferedReader(path);
    } catch (IOException e) {
      throw new CoppiceException(
          ErrorCode.IO, "cannot open %s; check its permissions".formatted(path), e);
    }
    this.records =
        CsvReader.builder()
            .fieldSeparator(options.delimiter())
            .commentCharacter(options.delimiter() == '#' ? ';' : '#')
            .skipEmptyLines(true)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(collector, text)
            .iterator();
  }

  /** The first record alone, or no row if the file has none. Call it first, and once. */
  Batch readFirst() {
    try {
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return read(1);
  }

  /** Some more records; none at the end of the file. */
  Batch readMore() {
    return read(lines.length);
  }

  private Batch read(int limit) {
    try {
      for (int row = 0;
          row < limit && collector.characters() < BATCH_CHARACTERS && records.hasNext();
          row++) {
        lines[row] = records.next().line();
        checkRecord(row);
      }
    } catch (UncheckedIOException e) {
      throw unreadable(e);
    } catch (CsvParseException e) {
      throw new CoppiceException(
              ErrorCode.BAD_INPUT_FILE,
              "a quoted field is not closed, has text after its closing quote, or is too long; write a quote inside a field as two, and check DELIMITER",
              e)
          .at(placeOfLine(collector.line()));
    }
    return collector.drain();
  }

  private void checkRecord(int row) {
    if (collector.sawNul()) {
      throw failure(
          row, "a field holds a NUL character, so the file is binary or UTF-16; save it as UTF-8");
    }
    if (collector.longestField() > Maximum.TEXT_BYTES.value()) {
      throw Maximum.TEXT_BYTES.exceeded().at(placeOf(row));
    }
    // A spreadsheet writes its empty rows so, and a database its rows of NULLs.
    if (collector.hasOnlyDelimiters() && !takesEmptyRows) {
      throw failure(
          row,
          "the row has nothing but delimiters; delete it, or give (NULL '') to load such rows as NULLs");
    }
    int fields = collector.getFieldCount();
    if (fields > FieldCollector.MAX_FIELDS) {
      throw failure(
          row,
          "the row has %s fields, over the limit of %s; check the line ends and DELIMITER"
              .formatted(fields, FieldCollector.MAX_FIELDS));
    } else if (width == 0) {
      width = fields;
    } else if (fields != width) {
      throw failure(
          row,
          "expected as many fields as in the first row, %s, but found %s; quote the fields that hold the delimiter, or set another DELIMITER"
              .formatted(width, fields));
    }
  }

  /** A fault in a row of the latest batch. */
  CoppiceException failure(int row, String message) {
    return new CoppiceException(ErrorCode.BAD_INPUT_FILE, message).at(placeOf(row));
  }

  String placeOf(int row) {
    return placeOfLine(lines[row]);
  }

  private String placeOfLine(long line) {
    return path + ", line " + line;
  }

  private CoppiceException unreadable(Exception failure) {
    // Text is decoded ahead of the parser, so the line is only a lower bound.
    long line = Math.max(1, collector.line());
    boolean badBytes =
        failure instanceof CharacterCodingException
            || failure.getCause() instanceof CharacterCodingException;
    return badBytes
        ? new CoppiceException(
            ErrorCode.BAD_INPUT_FILE,
            "%s is not valid UTF-8, at line %s or later; save it as UTF-8".formatted(path, line),
            failure)
        : new CoppiceException(
            ErrorCode.IO, "reading %s failed at line %s".formatted(path, line), failure);
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
