package dev.coppice.cli.plan;

import dev.coppice.cli.output.DisplayText;
import java.util.Locale;

/** A page under construction. Only templates are markup: every value put in one is escaped. */
final class Html {
  private final StringBuilder page = new StringBuilder();

  /** Adds a template, with a value for each {@code {}}. Numbers are whole, with thousands marks. */
  void add(String template, Object... values) {
    int from = 0;
    for (Object value : values) {
      int hole = template.indexOf("{}", from);
      page.append(template, from, hole);
      appendText(
          value instanceof Number number
              ? String.format(Locale.ROOT, "%,d", number.longValue())
              : DisplayText.escaped(value.toString()));
      from = hole + 2;
    }
    page.append(template, from, template.length());
  }

  /** Adds a text that keeps its lines. */
  void addLines(String text) {
    appendText(DisplayText.escapedLines(text));
  }

  private void appendText(String text) {
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      switch (character) {
        case '&' -> page.append("&amp;");
        case '<' -> page.append("&lt;");
        case '>' -> page.append("&gt;");
        case '"' -> page.append("&quot;");
        case '\'' -> page.append("&#39;");
        default -> page.append(character);
      }
    }
  }

  /** A length in a drawing. */
  static String percent(double fraction) {
    return String.format(Locale.ROOT, "%.2f%%", 100 * Math.min(1, fraction));
  }

  static String time(long nanos) {
    return nanos < 1e9
        ? String.format(Locale.ROOT, nanos < 1e7 ? "%.2f ms" : "%.1f ms", nanos / 1e6)
        : String.format(Locale.ROOT, "%.2f s", nanos / 1e9);
  }

  @Override
  public String toString() {
    return page.toString();
  }
}
