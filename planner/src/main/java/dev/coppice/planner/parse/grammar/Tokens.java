package dev.coppice.planner.parse.grammar;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamesContext;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads names, strings and positions off the parse tree. */
public final class Tokens {

  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(\\\\|\\p{XDigit}{4}|\\+\\p{XDigit}{6})?");

  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private Tokens() {}

  public static SourcePosition position(Token token) {
    return new SourcePosition(token.getLine(), token.getCharPositionInLine() + 1);
  }

  public static SourcePosition position(ParserRuleContext context) {
    return position(context.getStart());
  }

  public static String word(Token token) {
    return token.getText().toUpperCase(Locale.ROOT);
  }

  /** The text in upper case, with one blank for each run of them. */
  public static String words(ParserRuleContext context) {
    return BLANKS.matcher(source(context)).replaceAll(" ").toUpperCase(Locale.ROOT);
  }

  static String source(ParserRuleContext context) {
    Token start = context.getStart();
    return start
        .getInputStream()
        .getText(Interval.of(start.getStartIndex(), context.getStop().getStopIndex()));
  }

  public static String string(TerminalNode literal) {
    String text = literal.getText();
    int open = text.indexOf('\'');
    String prefix = text.substring(0, open).toUpperCase(Locale.ROOT);
    if (prefix.endsWith("Q")) {
      return text.substring(open + 2, text.length() - 2);
    }
    String plain = text.substring(open + 1, text.length() - 1).replace("''", "'");
    return prefix.equals("U&") ? unescaped(plain, literal.getSymbol()) : plain;
  }

  private static String unescaped(String text, Token literal) {
    return UNICODE_ESCAPE
        .matcher(text)
        .replaceAll(
            escape -> {
              String digits = escape.group(1);
              int character =
                  digits == null ? -1 : digits.equals("\\") ? '\\' : Integer.parseInt(digits, 16);
              if (!Character.isValidCodePoint(character)
                  || Character.getType(character) == Character.SURROGATE) {
                throw SyntaxErrors.error(
                    literal,
                    ErrorCode.SYNTAX,
                    "an escape in this string is no character; write \\XXXX, \\+XXXXXX or \\\\");
              }
              return Matcher.quoteReplacement(Character.toString(character));
            });
  }

  public static String name(NameContext name) {
    if (name.QUOTED_NAME() == null) {
      return word(name.getStart());
    }
    String quoted = name.getText();
    if (quoted.length() == 2) {
      throw SyntaxErrors.error(name.getStart(), ErrorCode.SYNTAX, "a quoted name cannot be empty");
    }
    return quoted.substring(1, quoted.length() - 1).replace("\"\"", "\"");
  }

  public static @Nullable String nameOrNull(@Nullable NameContext name) {
    return name == null ? null : name(name);
  }

  public static List<String> names(@Nullable NamesContext names) {
    return names == null ? List.of() : mapList(names.name(), Tokens::name);
  }
}
