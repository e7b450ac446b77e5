package dev.coppice.planner.parse;

import java.util.List;
import java.util.Optional;

/**
 * A text cut into statements at its semicolons, leaving alone those in strings and comments.
 *
 * @param statements those that a semicolon ends, without it
 * @param unfinished what follows the last semicolon, unless that is only blanks and whole comments
 */
public record Script(List<Piece> statements, Optional<Piece> unfinished) {
  /**
   * The text of one statement.
   *
   * @param line where it starts in the script, from 1
   */
  public record Piece(String text, int line) {}

  public static Script split(String text) {
    throw new UnsupportedOperationException();
  }
}
