package dev.coppice.planner.parse.grammar;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.parse.grammar.CoppiceParser.JoinContext;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Checks a statement's length and nesting against the limits, while it is read and parsed. */
public final class TextLimits {
  private static final List<Integer> OPEN = List.of(typeOf("'('"), typeOf("'{'"));
  private static final List<Integer> CLOSE = List.of(typeOf("')'"), typeOf("'}'"));

  private TextLimits() {}

  private static int typeOf(String literal) {
    return new CoppiceLexer(CharStreams.fromString("")).getTokenType(literal);
  }

  public static CommonTokenStream tokensOf(String sql) {
    ProductLimit.STATEMENT_LENGTH.check(sql.length());
    CommonTokenStream tokens =
        new CommonTokenStream(
            new CoppiceLexer(CharStreams.fromString(sql)) {
              private int count;

              @Override
              public Token emit() {
                ProductLimit.TOKENS.check(++count);
                return super.emit();
              }
            });
    tokens.fill();
    check(tokens.getTokens());
    return tokens;
  }

  private static void check(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      int length = token.getStopIndex() - token.getStartIndex() + 1;
      switch (token.getType()) {
        case CoppiceLexer.WORD, CoppiceLexer.PARAMETER ->
            check(ProductLimit.NAME_LENGTH, length, token);
        case CoppiceLexer.QUOTED_NAME -> check(ProductLimit.NAME_LENGTH, length - 2, token);
        case CoppiceLexer.INTEGER, CoppiceLexer.DECIMAL ->
            check(ProductLimit.NUMBER_LENGTH, length, token);
        default -> {
          depth += OPEN.contains(token.getType()) ? 1 : CLOSE.contains(token.getType()) ? -1 : 0;
          checkDepth(ProductLimit.PARENTHESES, depth, token);
        }
      }
    }
  }

  public static void check(ProductLimit maximum, long amount, Token token) {
    if (amount > maximum.value()) {
      throw maximum.exceeded().at(Tokens.position(token).toString());
    }
  }

  /** For a limit on something that later passes recurse through. */
  public static void checkDepth(ProductLimit maximum, int levels, Token token) {
    check(maximum, levels, token);
    PlanningBudget.descend(levels);
  }

  /** A parser that stops where CASE, signs or joins, which need no parentheses, nest too deeply. */
  public static CoppiceParser parserOf(TokenStream tokens) {
    return new CoppiceParser(tokens) {
      private int depth;

      @Override
      public void enterRecursionRule(ParserRuleContext rule, int state, int index, int precedence) {
        super.enterRecursionRule(rule, state, index, precedence);
        checkDepth(ProductLimit.EXPRESSION_DEPTH, ++depth, rule.getStart());
      }

      @Override
      public void enterRule(ParserRuleContext rule, int state, int index) {
        super.enterRule(rule, state, index);
        int joins = 0;
        for (ParserRuleContext at = rule; at instanceof JoinContext; at = at.getParent()) {
          checkDepth(ProductLimit.JOINED_TABLES, ++joins, rule.getStart());
        }
      }

      @Override
      public void unrollRecursionContexts(ParserRuleContext parent) {
        depth--;
        super.unrollRecursionContexts(parent);
      }
    };
  }
}
