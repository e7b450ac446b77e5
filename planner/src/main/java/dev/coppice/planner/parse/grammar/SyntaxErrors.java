package dev.coppice.planner.parse.grammar;

import com.google.common.base.Ascii;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Makes the errors for text that does not parse, or whose syntax is not supported. */
public final class SyntaxErrors {
  private static final int LONGEST_QUOTATION = 40;
  private static final int MAX_ALTERNATIVES = 4;

  private SyntaxErrors() {}

  public static CoppiceException unsupported(Token token, String feature) {
    return error(token, ErrorCode.UNSUPPORTED, feature + " is not supported");
  }

  public static CoppiceException unsupported(Token token, String feature, String advice) {
    return error(token, ErrorCode.UNSUPPORTED, feature + " is not supported; " + advice);
  }

  public static CoppiceException error(Token token, ErrorCode code, String message) {
    return Tokens.position(token).error(code, message);
  }

  public static CoppiceException describe(RecognitionException failure) {
    Token found = failure.getOffendingToken();
    String message =
        switch (found.getType()) {
          case CoppiceLexer.UNCLOSED ->
              "the " + unclosedKind(found) + " that starts here never ends";
          case Token.EOF -> "the statement ends too soon" + expectation(failure);
          default -> "unexpected " + quotation(found) + advice(found, expectation(failure));
        };
    return error(found, ErrorCode.SYNTAX, "syntax error: " + message);
  }

  /** Where too much could follow to list it, a word may be a keyword that is misspelt. */
  private static String advice(Token found, String expectation) {
    boolean mayBeKeyword = found.getType() == CoppiceLexer.WORD && found.getText().length() > 3;
    return expectation.isEmpty() && mayBeKeyword
        ? NameSuggestions.suggestion(found.getText(), Keywords.ALL)
        : expectation;
  }

  private static String unclosedKind(Token token) {
    return switch (token.getText().charAt(0)) {
      case '\'' -> "string";
      case '"' -> "quoted name";
      default -> "comment";
    };
  }

  private static String quotation(Token token) {
    String text = token.getText();
    return '"' + Ascii.truncate(text, LONGEST_QUOTATION, "...") + '"';
  }

  private static String expectation(RecognitionException failure) {
    // After looking ahead, the parser knows only what it expected where it started to look.
    if (failure instanceof NoViableAltException ahead
        && !ahead.getStartToken().equals(ahead.getOffendingToken())) {
      return "";
    }
    IntervalSet expected = failure.getExpectedTokens();
    if (expected.contains(CoppiceLexer.PARAMETER)) {
      return "; expected an expression";
    } else if (expected.contains(CoppiceLexer.WORD)) {
      return "; expected a name";
    } else if (expected.contains(Token.EOF) || expected.size() > MAX_ALTERNATIVES) {
      return "";
    }
    return expected.toList().stream()
        .map(SyntaxErrors::tokenName)
        .collect(Collectors.joining(" or ", "; expected ", ""));
  }

  private static String tokenName(int type) {
    return switch (type) {
      case CoppiceLexer.STRING -> "a string";
      case CoppiceLexer.INTEGER -> "a whole number";
      case CoppiceLexer.DECIMAL -> "a decimal";
      default -> CoppiceLexer.VOCABULARY.getDisplayName(type).replace('\'', '"');
    };
  }
}
