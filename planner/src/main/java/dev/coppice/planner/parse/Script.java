package dev.coppice.planner.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/**
 * A text cut into statements at its semicolons, leaving alone those in strings, comments and {@code
 * BEGIN ... END} blocks. As in SQL*Plus, an EXEC also ends with the line that closes its call.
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

  /** What may follow the BEGIN of a transaction. After anything else it opens a block. */
  private static final Set<String> OF_A_TRANSACTION =
      Set.of(";", "TRANSACTION", "WORK", "READ", "ISOLATION");

  public static Script split(String text) {
    CoppiceLexer lexer = new CoppiceLexer(CharStreams.fromString(text));
    List<Piece> statements = new ArrayList<>();
    Token first = null;
    boolean inBlock = false;
    int words = 0;
    int sinceSemicolon = 0;
    int depth = 0;
    Token previous = null;
    Token token = lexer.nextToken();
    for (; ; token = lexer.nextToken()) {
      if (token.getChannel() != Token.DEFAULT_CHANNEL) {
        continue;
      }
      if (depth == 0 && endsExec(first, previous, token)) {
        pieceBetween(first, token).ifPresent(statements::add);
        first = null;
        words = 0;
      }
      if (token.getType() == Token.EOF) {
        break;
      } else if (first == null && is(token, "/")) {
        // SQL*Plus scripts put a slash after a block.
        continue;
      }
      depth = (first == null ? 0 : depth) + (is(token, "(") ? 1 : is(token, ")") ? -1 : 0);
      if (words++ == 1 && is(first, "BEGIN")) {
        inBlock = !OF_A_TRANSACTION.contains(Tokens.word(token));
      }
      if (token.getType() != CoppiceLexer.SEMICOLON) {
        first = first == null ? token : first;
        sinceSemicolon++;
      } else {
        if (!inBlock || (is(previous, "END") && (sinceSemicolon == 1 || words == 3))) {
          pieceBetween(first, token).ifPresent(statements::add);
          first = null;
          inBlock = false;
          words = 0;
        }
        sinceSemicolon = 0;
      }
      previous = token;
    }
    return new Script(List.copyOf(statements), pieceBetween(first, token));
  }

  private static boolean endsExec(@Nullable Token first, @Nullable Token last, Token next) {
    return (is(first, "EXEC") || is(first, "EXECUTE"))
        && last != null
        && is(last, ")")
        && (next.getType() == Token.EOF || next.getLine() > last.getLine());
  }

  private static boolean is(@Nullable Token token, String word) {
    return token != null && token.getText().equalsIgnoreCase(word);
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
