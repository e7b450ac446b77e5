package dev.coppice.planner.parse;

import dev.coppice.planner.parse.Script.Commands;
import dev.coppice.planner.parse.Script.Item;
import dev.coppice.planner.parse.grammar.CoppiceLexer;
import dev.coppice.planner.parse.grammar.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** One pass over a text, which finds where each of its statements ends. */
final class ScriptSplitter {
  /** What may follow the BEGIN of a transaction. After anything else it opens a block. */
  private static final Set<String> OF_A_TRANSACTION =
      Set.of(";", "/", "TRANSACTION", "WORK", "READ", "ISOLATION");

  private final String text;
  private final Commands commands;
  private final CoppiceLexer lexer;
  private final List<Item> statements = new ArrayList<>();
  private Token token;

  /** The token's index in the text. The lexer's own indexes count code points. */
  private int at;

  ScriptSplitter(String text, Commands commands) {
    this.text = text;
    this.commands = commands;
    lexer = new CoppiceLexer(CharStreams.fromString(text));
    token = nextVisible();
    at = text.offsetByCodePoints(0, token.getStartIndex());
  }

  Script split() {
    while (token.getType() != Token.EOF) {
      Token first = token;
      int start = at;
      int commandEnd = commands.endOf(text, start);
      if (commandEnd > start) {
        statements.add(item(first, text.substring(start, commandEnd)));
        resumeAt(commandEnd);
      } else if (commandEnd == Commands.NONE && (is(";") || isLoneSlash())) {
        advance();
      } else if (commandEnd == Commands.UNFINISHED
          || !((is("EXEC") || is("EXECUTE")) ? readExec() : readStatement())) {
        return new Script(List.copyOf(statements), Optional.of(item(first, text.substring(start))));
      }
    }
    return new Script(List.copyOf(statements), Optional.empty());
  }

  /** Returns false if the text ends first. */
  private boolean readStatement() {
    Token first = token;
    int start = at;
    boolean begins = is("BEGIN");
    advance();
    boolean isBlock = begins && !OF_A_TRANSACTION.contains(Tokens.word(token));
    boolean startsItem = true;
    boolean followsEnd = false;
    int depth = first.getText().equals("(") ? 1 : 0;
    for (; token.getType() != Token.EOF; advance()) {
      if (is(";") ? !isBlock || followsEnd : depth <= 0 && isLoneSlash()) {
        statements.add(item(first, text.substring(start, at)));
        advance();
        return true;
      }
      depth += nesting();
      followsEnd = startsItem && is("END");
      startsItem = is(";");
    }
    return false;
  }

  /** A hyphen at the end of a line carries the call on to the next, and is dropped. */
  private boolean readExec() {
    Token first = token;
    StringBuilder call = new StringBuilder(token.getText());
    int depth = 0;
    boolean isComplete = false;
    while (true) {
      int end = at + token.getText().length();
      advance();
      String gap = text.substring(end, at);
      boolean isLast = token.getType() == Token.EOF;
      if (is(";") || (isComplete && (isLast || gap.contains("\n")))) {
        statements.add(item(first, call.toString()));
        return true;
      } else if (isLast) {
        return false;
      }
      boolean continues = is("-") && isBlankToLineEnd();
      call.append(gap).append(continues ? " " : token.getText());
      depth += nesting();
      isComplete = depth <= 0 && !continues && !is(".");
    }
  }

  private int nesting() {
    return is("(") ? 1 : is(")") ? -1 : 0;
  }

  private boolean isLoneSlash() {
    return is("/")
        && isBlankToLineEnd()
        && text.substring(text.lastIndexOf('\n', at) + 1, at).isBlank();
  }

  private boolean isBlankToLineEnd() {
    int next = at + 1;
    while (next < text.length() && " \t\r".indexOf(text.charAt(next)) >= 0) {
      next++;
    }
    return next == text.length() || text.charAt(next) == '\n';
  }

  private boolean is(String word) {
    return token.getText().equalsIgnoreCase(word);
  }

  /** Moves the lexer to an index after the token's start, keeping its count of lines. */
  private void resumeAt(int index) {
    lexer.getInputStream().seek(token.getStartIndex());
    lexer.setLine(token.getLine());
    lexer.setCharPositionInLine(token.getCharPositionInLine());
    lexer._hitEOF = false;
    for (int points = text.codePointCount(at, index); points > 0; points--) {
      lexer.getInterpreter().consume(lexer.getInputStream());
    }
    advance();
  }

  private void advance() {
    Token next = nextVisible();
    at = text.offsetByCodePoints(at, next.getStartIndex() - token.getStartIndex());
    token = next;
  }

  private Token nextVisible() {
    Token next = lexer.nextToken();
    while (next.getChannel() != Token.DEFAULT_CHANNEL) {
      next = lexer.nextToken();
    }
    return next;
  }

  private static Item item(Token first, String text) {
    return new Item(text.stripTrailing(), first.getLine(), first.getCharPositionInLine() + 1);
  }
}
