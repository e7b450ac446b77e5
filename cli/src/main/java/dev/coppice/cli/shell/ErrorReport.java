package dev.coppice.cli.shell;

import dev.coppice.cli.output.DisplayText;
import dev.coppice.planner.parse.Script.Item;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A failure, its place in the script, and the line with a caret under that place. */
final class ErrorReport {
  /** How the driver's messages start if they know a place in the statement. */
  static final Pattern POSITION = Pattern.compile("^line (\\d{1,9}):(\\d{1,9}): ");

  /** The characters shown on each side of the place. */
  private static final int REACH = 60;

  private ErrorReport() {}

  static void print(String message, Item statement, ScriptSource source, Terminal terminal) {
    Matcher position = POSITION.matcher(message);
    if (position.lookingAt()) {
      int linesDown = Integer.parseInt(position.group(1)) - 1;
      int column = Integer.parseInt(position.group(2));
      int line = statement.line() + linesDown;
      String place = line + ":" + (column + (linesDown == 0 ? statement.column() - 1 : 0));
      terminal.reportError(source.locate(place) + message.substring(position.end()));
      String[] lines = statement.text().split("\n", -1);
      if (linesDown >= 0 && linesDown < lines.length) {
        pointAt(lines[linesDown].stripTrailing(), line, column - 1, terminal);
      }
    } else {
      terminal.reportError(source.locate(String.valueOf(statement.line())) + message);
    }
    source.callers().stream().distinct().forEach(each -> terminal.remark("  called from " + each));
  }

  private static void pointAt(String line, int number, int offset, Terminal terminal) {
    int[] points = line.replace('\t', ' ').codePoints().toArray();
    int at = Math.max(0, Math.min(offset, points.length));
    int from = Math.max(0, at - REACH);
    int to = Math.min(points.length, at + REACH);
    String before = (from > 0 ? "..." : "") + new String(points, from, at - from);
    String after = new String(points, at, to - at) + (to < points.length ? "..." : "");
    String margin = "  " + number;
    terminal.remark(margin + " | " + before + after);
    int indent = DisplayText.width(DisplayText.escaped(before));
    terminal.remark(" ".repeat(margin.length()) + " | " + " ".repeat(indent) + "^");
  }
}
