package dev.coppice.cli.demo;

import dev.coppice.cli.output.OutputFormat;
import dev.coppice.cli.output.OutputOptions;
import dev.coppice.cli.output.TextRows;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;

/** The look of the demo: numbered headings, prose at the margin, and SQL and results set in. */
final class DemoPrinter {
  private static final int INDENT = 4;
  private static final int BAR_WIDTH = 40;
  private static final String BOLD = "1";
  private static final String GREEN = "32";
  private static final String CYAN = "36";

  private final Writer out;
  private final boolean colored;
  private int headings;

  DemoPrinter(Writer out, boolean colored) {
    this.out = out;
    this.colored = colored;
  }

  void heading(String title) throws IOException {
    String text = ++headings + ". " + title;
    say(styled(BOLD, text + "\n" + "=".repeat(text.length())));
  }

  void sql(String sql) throws IOException {
    say(styled(CYAN, sql.indent(INDENT)));
  }

  /** A statement, with the time that it took beside its last line. */
  void timedSql(String sql, double millis) throws IOException {
    say(styled(CYAN, (sql + ";").indent(INDENT)) + styled(GREEN, "  -- " + duration(millis)));
  }

  void result(ResultSet result) throws IOException, SQLException {
    StringWriter table = new StringWriter();
    OutputOptions.of(OutputFormat.TABLE).print(TextRows.of(result), table, () -> colored);
    say(table.toString().indent(INDENT).replaceAll("(?m) +$", ""));
  }

  /** Two times as bars of one scale, and how they compare. */
  void comparison(String name, double millis, String otherName, double otherMillis)
      throws IOException {
    double longest = Math.max(millis, otherMillis);
    String ratio =
        String.format(
            Locale.ROOT,
            "  %.1f times as %s",
            longest / Math.min(millis, otherMillis),
            millis <= otherMillis ? "fast" : "slow");
    say(
        (bar(name, millis, longest) + ratio + "\n" + bar(otherName, otherMillis, longest))
            .indent(INDENT));
  }

  static String duration(double millis) {
    return millis < 1_000
        ? String.format(Locale.ROOT, "%.1f ms", millis)
        : String.format(Locale.ROOT, "%.1f s", millis / 1_000);
  }

  private String bar(String name, double millis, double longest) {
    String bar = "█".repeat((int) Math.ceil(BAR_WIDTH * (millis / longest)));
    return "%-12s %9s  %s".formatted(name, duration(millis), styled(GREEN, bar));
  }

  private String styled(String style, String text) {
    return colored
        ? "\033[" + style + "m" + text.stripTrailing() + "\033[0m"
        : text.stripTrailing();
  }

  void say(String text) throws IOException {
    out.append(text.stripTrailing()).append("\n\n").flush();
  }
}
