package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import dev.coppice.engine.file.csv.read.FieldSplitter;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The first records of a file, split in one way.
 *
 * @param lines without the blank ones
 */
record CsvSample(CsvDialect dialect, List<CsvSample.Line> lines) {
  private static final int MOST_LINES = 200;

  /**
   * One record.
   *
   * @param values stripped, up to the last that is not blank
   * @param indented the fields that start with a blank, outside any quotes
   * @param width with the blank ones
   * @param line how many lines come before it, and {@code nextLine} before the next record
   * @param next the offset of that record
   */
  record Line(
      List<String> values,
      List<Integer> indented,
      int width,
      boolean isAllQuoted,
      FieldSplitter.Flaw flaw,
      String text,
      int line,
      int nextLine,
      int next) {
    boolean fits(int columns) {
      return flaw == FieldSplitter.Flaw.NONE && values.size() <= columns && width >= columns;
    }

    String valueAt(int field) {
      return field < values.size() ? values.get(field) : "";
    }

    long filled() {
      return values.stream().filter(value -> !value.isEmpty()).count();
    }
  }

  static CsvSample of(Chunk head, CsvDialect dialect) {
    FieldSplitter splitter = new FieldSplitter(head, dialect);
    List<Line> lines = new ArrayList<>();
    while (lines.size() < MOST_LINES && splitter.next()) {
      FieldOffsets fields = splitter.fields();
      int width = Math.min(splitter.filledWidth(), (int) ProductLimit.COLUMNS.value() + 1);
      int[] own = IntStream.range(splitter.firstField(), splitter.firstField() + width).toArray();
      if (width > 0) {
        lines.add(
            new Line(
                IntStream.of(own).mapToObj(field -> fields.text(field).strip()).toList(),
                IntStream.range(0, width)
                    .filter(at -> !fields.isQuoted(own[at]) && fields.text(own[at]).startsWith(" "))
                    .boxed()
                    .toList(),
                splitter.width(),
                IntStream.of(own).allMatch(fields::isQuoted),
                splitter.flaw(),
                splitter.text(),
                splitter.line(),
                splitter.linesPassed(),
                splitter.position()));
      }
      fields.cutBackTo(0);
    }
    return new CsvSample(dialect, lines);
  }

  /** A title has one field, but so has a header of two whose first name is empty, as in pandas. */
  int firstBelowTitle(int columns) {
    return IntStream.range(0, lines.size())
        .filter(at -> lines.get(at).fits(columns))
        .filter(at -> lines.get(at).filled() > 1 || lines.get(at).values().size() == columns)
        .findFirst()
        .orElse(0);
  }

  long countFitting(int columns) {
    return lines.stream().filter(line -> line.fits(columns)).count();
  }
}
