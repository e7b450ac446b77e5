package dev.coppice.cli.shell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement, and the line and column of its script, both from 1, at which it starts. */
record SourceStatement(String sql, int line, int column) {
  private static final Pattern POSITION = Pattern.compile("line (\\d+):(\\d+): ");

  /**
   * Puts a message's place in the script in front of it, in place of its place in the statement.
   */
  String locate(String message) {
    Matcher position = POSITION.matcher(message);
    if (!position.lookingAt()) {
      return "line " + line + ": " + message;
    }
    int linesDown = Integer.parseInt(position.group(1)) - 1;
    int errorColumn = Integer.parseInt(position.group(2)) + (linesDown == 0 ? column - 1 : 0);
    return "line "
        + (line + linesDown)
        + ":"
        + errorColumn
        + ": "
        + message.substring(position.end());
  }
}
