package dev.coppice.planner.parse;

import dev.coppice.planner.parse.grammar.CoppiceLexer;
import dev.coppice.planner.parse.grammar.Keywords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * A text cut into statements at its semicolons, leaving alone those in strings, comments and {@code
 * BEGIN ... END} blocks. As in SQL*Plus, a slash on a line of its own also ends a statement, and an
 * EXEC ends with the line that completes its call.
 *
 * @param statements those that are ended, without what ends them
 * @param unfinished what follows the last of them, unless that is only blanks and whole comments
 */
public record Script(List<Item> statements, Optional<Item> unfinished) {
  /**
   * The text of one statement or command.
   *
   * @param line where it starts in the script, from 1
   * @param column where in that line, from 1
   */
  public record Item(String text, int line, int column) {}

  /** Knows a client's own commands, whose text does not follow the rules of SQL. */
  public interface Commands {
    int NONE = -1;
    int UNFINISHED = -2;

    /** Where the command that starts at an index ends, or one of the two constants. */
    int endOf(String text, int start);
  }

  /** The kinds of text that an editor highlights. */
  public enum Kind {
    KEYWORD,
    STRING,
    NUMBER,
    COMMENT,
    OTHER
  }

  /** A token or comment, from one index of the text up to another. */
  public record Span(Kind kind, int start, int end) {}

  public static Script split(String text) {
    return split(text, (all, start) -> Commands.NONE);
  }

  /** A command is recognized only where a statement could start. */
  public static Script split(String text, Commands commands) {
    return new ScriptSplitter(text, commands).split();
  }

  /** The words of the grammar, in upper case. Most of them may be names too. */
  public static Set<String> keywords() {
    return Keywords.ALL;
  }

  /** The text's tokens and comments, in order. Any text will do. */
  public static List<Span> spans(String text) {
    CoppiceLexer lexer = new CoppiceLexer(CharStreams.fromString(text));
    List<Span> spans = new ArrayList<>();
    int end = 0;
    int pointsRead = 0;
    while (true) {
      Token token = lexer.nextToken();
      int start = text.offsetByCodePoints(end, token.getStartIndex() - pointsRead);
      if (!text.substring(end, start).isBlank()) {
        spans.add(new Span(Kind.COMMENT, end, start));
      }
      if (token.getType() == Token.EOF) {
        return spans;
      }
      end = start + token.getText().length();
      pointsRead = token.getStopIndex() + 1;
      spans.add(new Span(kindOf(token), start, end));
    }
  }

  private static Kind kindOf(Token token) {
    return switch (token.getType()) {
      case CoppiceLexer.STRING -> Kind.STRING;
      case CoppiceLexer.INTEGER, CoppiceLexer.DECIMAL -> Kind.NUMBER;
      case CoppiceLexer.HINT -> Kind.COMMENT;
      case CoppiceLexer.UNCLOSED ->
          switch (token.getText().charAt(0)) {
            case '\'' -> Kind.STRING;
            case '/' -> Kind.COMMENT;
            default -> Kind.OTHER;
          };
      default -> Keywords.of(token.getType()).isPresent() ? Kind.KEYWORD : Kind.OTHER;
    };
  }
}
