package dev.coppice.cli.shell;

import dev.coppice.planner.parse.Script;
import dev.coppice.planner.parse.Script.Item;
import java.util.List;
import java.util.stream.Stream;

/** Collects lines until they make whole statements and commands. */
final class StatementBuffer {
  /**
   * A longer text is cut again only at a line that looks like its last, to keep the work linear.
   */
  private static final int SHORT_TEXT = 4_096;

  private final StringBuilder text = new StringBuilder();
  private int lines;
  private int linesTaken;

  /** Returns the statements so far, or none while the last of them is unfinished. */
  List<Item> add(String line) {
    text.append(line).append('\n');
    lines++;
    String ending = line.strip();
    if (text.length() - line.length() > SHORT_TEXT
        && !ending.endsWith(";")
        && !ending.equals("/")) {
      return List.of();
    }
    Script script = ShellCommand.split(text.toString());
    return script.unfinished().isEmpty() ? take(script) : List.of();
  }

  /** The statements so far. The last needs no semicolon. */
  List<Item> takeAll() {
    return take(ShellCommand.split(text.toString()));
  }

  private List<Item> take(Script script) {
    List<Item> statements =
        Stream.concat(script.statements().stream(), script.unfinished().stream())
            .map(each -> new Item(each.text(), linesTaken + each.line(), each.column()))
            .toList();
    linesTaken += lines;
    lines = 0;
    text.setLength(0);
    return statements;
  }
}
