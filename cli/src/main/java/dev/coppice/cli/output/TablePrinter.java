package dev.coppice.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Aligned columns under a heading. Rows are measured a page at a time; if a later page needs wider
 * columns, the heading is printed again.
 */
final class TablePrinter {
  private static final int PAGE_ROWS = 1_000;
  private static final List<String> PLAN_LABELS = List.of("PLAN_TABLE_OUTPUT");

  private final TextRows rows;
  private final OutputOptions layout;
  private final Writer out;
  private final List<String> labels;
  private final int[] widths;

  TablePrinter(TextRows rows, OutputOptions layout, Writer out) {
    this.layout = layout;
    this.rows = rows;
    this.out = out;
    labels = rows.labels().stream().map(DisplayText::escaped).toList();
    widths =
        labels.stream().mapToInt(each -> layout.heading() ? DisplayText.width(each) : 0).toArray();
  }

  static String countOfRows(long count) {
    return count == 1 ? "1 row" : String.format(Locale.ROOT, "%,d rows", count);
  }

  void print() throws IOException, SQLException {
    long count = 0;
    boolean isPlan = labels.equals(PLAN_LABELS);
    List<List<String>> page;
    do {
      page = nextPage();
      boolean widened = widenFor(page);
      if (!isPlan && layout.heading() && (count == 0 || widened)) {
        printHeading();
      }
      for (List<String> row : page) {
        out.write((isPlan ? row.get(0) : aligned(row)) + "\n");
      }
      count += page.size();
    } while (page.size() == PAGE_ROWS);
    if (!isPlan && layout.feedback()) {
      out.write("(" + countOfRows(count) + ")\n");
    }
  }

  private List<List<String>> nextPage() throws SQLException {
    List<List<String>> page = new ArrayList<>();
    List<@Nullable String> row;
    while (page.size() < PAGE_ROWS && (row = rows.next()) != null) {
      List<String> cells = new ArrayList<>();
      for (String value : row) {
        cells.add(value == null ? "NULL" : DisplayText.escaped(value));
      }
      page.add(cells);
    }
    return page;
  }

  private boolean widenFor(List<List<String>> page) {
    int[] before = widths.clone();
    for (List<String> row : page) {
      Arrays.setAll(widths, column -> Math.max(widths[column], DisplayText.width(row.get(column))));
    }
    return !Arrays.equals(before, widths);
  }

  private void printHeading() throws IOException {
    out.write(aligned(labels) + "\n");
    out.write(
        Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
  }

  private String aligned(List<String> cells) {
    StringJoiner line = new StringJoiner(" | ");
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(widths[column] - DisplayText.width(cell));
      if (rows.categoryOf(column) == TextRows.Category.NUMBER) {
        line.add(padding + cell);
      } else {
        line.add(column == widths.length - 1 ? cell : cell + padding);
      }
    }
    return line.toString();
  }
}
