package dev.coppice.planner.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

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
    CoppiceLexer lexer = new CoppiceLexer(CharStreams.fromString(text));
    List<Piece> statements = new ArrayList<>();
    Token first = null;
    Token token = lexer.nextToken();
    for (; token.getType() != Token.EOF; token = lexer.nextToken()) {
      if (token.getType() == CoppiceLexer.SEMICOLON) {
        pieceBetween(first, token).ifPresent(statements::add);
        first = null;
      } else if (first == null && token.getChannel() == Token.DEFAULT_CHANNEL) {
        first = token;
      }
    }
    return new Script(List.copyOf(statements), pieceBetween(first, token));
  }

  private static Optional<Piece> pieceBetween(@Nullable Token first, Token end) {
    if (first == null) {
      return Optional.empty();
    }
    Interval span = Interval.of(first.getStartIndex(), end.getStartIndex() - 1);
    return Optional.of(
        new Piece(first.getInputStream().getText(span).stripTrailing(), first.getLine()));
  }
}
