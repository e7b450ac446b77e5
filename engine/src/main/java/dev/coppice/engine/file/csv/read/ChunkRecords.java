package dev.coppice.engine.file.csv.read;

import dev.coppice.engine.file.FileBatch;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A chunk's records, sorted into rows of the right width, lines without data, and broken ones. */
public final class ChunkRecords {
  /** Its line is counted from the chunk's first, as 0. */
  public record Broken(int line, FileBatch.Fault fault, String text, boolean isFatal) {}

  private final Chunk chunk;
  private final CsvLayout layout;
  private final byte[] header;
  private final FieldSplitter splitter;
  private final FieldOffsets fields;
  private final SkippedLines skipped = new SkippedLines();
  private final List<Broken> broken = new ArrayList<>();
  private final BitSet labelled = new BitSet();

  /** For each row its line, start and end. */
  private int[] origins = new int[3 * Batch.TARGET_SIZE];

  private int count;
  private boolean followsBlank;
  private boolean hasFooter;

  public ChunkRecords(Chunk chunk, CsvLayout layout) {
    this.chunk = chunk;
    this.layout = layout;
    header = layout.header().getBytes(StandardCharsets.UTF_8);
    splitter = new FieldSplitter(chunk, layout.dialect());
    fields = splitter.fields();
    chunk.firstBadByte().ifPresentOrElse(this::refuseByte, this::split);
  }

  /**
   * Looks for the rows that may have a word such as Total, and returns itself.
   *
   * @param searched whether the field at a position can have one
   */
  public ChunkRecords withLabels(IntPredicate searched) {
    IntStream.range(0, layout.width()).filter(searched).forEach(this::findLabels);
    return this;
  }

  private void findLabels(int position) {
    for (int row = 0, field = position; row < count; row++, field += layout.width()) {
      if (TotalsWords.mayOccurIn(fields.bytes(), fields.start(field), fields.end(field))) {
        labelled.set(row);
      }
    }
  }

  private void refuseByte(int at) {
    String message =
        chunk.bytes()[at] == 0
            ? "there is a NUL character, so the file is binary or not UTF-8; if it is UTF-16, give ENCODING 'UTF-16LE'"
            : "the text is not valid UTF-8; save it so, or give its ENCODING, such as 'windows-1252' or 'UTF-16'";
    broken.add(new Broken(chunk.linesIn(0, at), fault(message), "", true));
  }

  private void split() {
    boolean hasTotals = !layout.totals().isEmpty();
    while (splitter.next()) {
      NonDataLine nonData =
          hasTotals && layout.totals().contains(splitter.text())
              ? NonDataLine.TOTALS
              : looksOrdinary() ? null : nonDataOf();
      followsBlank = nonData == NonDataLine.BLANK || nonData == NonDataLine.NO_VALUES;
      hasFooter |= nonData == NonDataLine.FOOTER;
      if (nonData != null) {
        skipped.add(splitter.line(), nonData);
      } else if (isSound()) {
        addRow();
      }
      fields.cutBackTo(count * layout.width());
    }
    for (int field : layout.padded()) {
      for (int row = 0; row < count; row++) {
        fields.trim(row * layout.width() + field);
      }
    }
  }

  private boolean looksOrdinary() {
    byte[] bytes = chunk.bytes();
    int start = splitter.start();
    return splitter.width() == layout.width()
        && !followsBlank
        && !(layout.isSpool() && layout.width() == 1)
        && !fields.isBlank(splitter.firstField())
        && !fields.isBlank(fields.size() - 1)
        && !(bytes[start] == '-' && bytes[start + 1] == '-')
        && !isHeader();
  }

  private boolean isHeader() {
    return splitter.end() - splitter.start() == header.length
        && Arrays.equals(chunk.bytes(), splitter.start(), splitter.end(), header, 0, header.length);
  }

  private @Nullable NonDataLine nonDataOf() {
    int filled = splitter.filledWidth();
    if (filled == 0) {
      boolean isRow =
          layout.takesEmptyRows() && splitter.width() >= layout.width() && !isBesideFooter();
      return isRow ? null : splitter.width() == 1 ? NonDataLine.BLANK : NonDataLine.NO_VALUES;
    } else if (isHeader()
        && (layout.width() > 1 || followsBlank || NonDataLine.isRule(nextLine()))) {
      return NonDataLine.HEADER;
    } else if (isRule(filled)) {
      return NonDataLine.RULE;
    }
    // In a file of one column, only a spool or the blank line before it tells a footer from a
    // value.
    boolean mayBeFooter =
        filled <= 2 && (layout.isSpool() || followsBlank || splitter.width() < layout.width());
    return mayBeFooter && NonDataLine.isFooter(splitter.text()) ? NonDataLine.FOOTER : null;
  }

  /** Elsewhere, and beside empty fields, dashes are values. */
  private boolean isRule(int filled) {
    boolean mayBeRule =
        splitter.width() < layout.width()
            ? header.length > 0
            : layout.isSpool() && filled >= layout.width();
    return mayBeRule
        && chunk.bytes()[splitter.start()] == '-'
        && NonDataLine.isRule(splitter.text());
  }

  /** In a file of one column, a blank line there is no NULL. */
  private boolean isBesideFooter() {
    return splitter.width() == 1 && (hasFooter || NonDataLine.isFooter(nextLine()));
  }

  private String nextLine() {
    int next = splitter.position();
    return chunk.text(next, Chunk.find(chunk.bytes(), '\n', next, chunk.length())).stripTrailing();
  }

  private boolean isSound() {
    int width = splitter.width();
    if (splitter.flaw() == FieldSplitter.Flaw.UNCLOSED_QUOTE) {
      return refuse(
          "a quoted field is not closed; write a quote inside a field as two, or give QUOTE '' if none is quoted",
          true);
    } else if (splitter.end() - splitter.start() > Chunker.LONGEST_RECORD) {
      return refuse(
          "the row is longer than %s MB; check the line ends"
              .formatted(Chunker.LONGEST_RECORD >> 20),
          true);
    } else if (splitter.flaw() == FieldSplitter.Flaw.TEXT_AFTER_QUOTE) {
      return refuse(
          "a field has text after its closing quote; write a quote inside a field as two, or give QUOTE '' if none is quoted",
          false);
    } else if (width < layout.width()
        || (width > layout.width() && splitter.filledWidth() > layout.width())) {
      String delimiter = Values.toSql(layout.dialect().delimiter().replace("\t", "\\t"));
      return refuse(
          "expected %s fields separated by %s, but found %s; quote the fields that hold the delimiter, or give another DELIMITER"
              .formatted(layout.width(), delimiter, width),
          false);
    }
    return true;
  }

  private boolean refuse(String message, boolean isFatal) {
    broken.add(
        new Broken(splitter.line(), fault(message), isFatal ? "" : splitter.text(), isFatal));
    return false;
  }

  private static FileBatch.Fault fault(String message) {
    return new FileBatch.Fault(null, ErrorCode.BAD_INPUT_FILE, message);
  }

  private void addRow() {
    if (3 * count == origins.length) {
      origins = Arrays.copyOf(origins, 2 * origins.length);
    }
    origins[3 * count] = splitter.line();
    origins[3 * count + 1] = splitter.start();
    origins[3 * count + 2] = splitter.end();
    count++;
  }

  /** How many rows there are. */
  public int size() {
    return count;
  }

  /** The fields of one column. */
  public ColumnFields cells(int field) {
    return new ColumnFields(fields, field, count, layout);
  }

  /** A row's fields without the blanks around them; empty for NULL. */
  public List<String> valuesOf(int row) {
    return IntStream.range(row * layout.width(), (row + 1) * layout.width())
        .mapToObj(field -> fields.text(field).strip())
        .map(text -> text.equals(layout.nullText()) ? "" : text)
        .toList();
  }

  public int lineOf(int row) {
    return origins[3 * row];
  }

  public String textOf(int row) {
    return chunk.text(origins[3 * row + 1], origins[3 * row + 2]);
  }

  /** Those that {@link #withLabels} has found. */
  public IntStream labelled() {
    return labelled.stream();
  }

  public int lineCount() {
    return splitter.linesPassed();
  }

  public SkippedLines skipped() {
    return skipped;
  }

  /** Throws if the rest of the file cannot be split into records. */
  public void requireReadable(Path file, long firstLine) {
    for (Broken each : broken) {
      if (each.isFatal()) {
        throw each.fault().cause().at(file + ", line " + (firstLine + each.line()));
      }
    }
  }

  public List<Broken> broken() {
    return broken;
  }
}
