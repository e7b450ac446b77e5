package dev.coppice.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Names;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses one statement. */
public final class StatementParser {
  /** How deeply parentheses and expressions may nest, so that every later pass fits its stack. */
  static final int MAX_DEPTH = 200;

  private StatementParser() {}

  /** Parses a statement of the schema MAIN. */
  public static ParsedStatement parse(String sql) {
    return parse(sql, Names.MAIN);
  }

  /** Parses a statement, whose unqualified names are in the given schema. */
  public static ParsedStatement parse(String sql, String schema) {
    CommonTokenStream tokens = tokensOf(sql);
    StatementText text = new StatementText(sql, schema, tokens.getTokens());
    Statement statement =
        new StatementBuilder(text)
            .visit(parseTree(tokens, CoppiceParser::singleStatement).statement());
    return new ParsedStatement(sql, statement, text.parameterNames());
  }

  /** Parses the text of a view. */
  public static ParsedQuery parseQuery(String sql, String schema) {
    CommonTokenStream tokens = tokensOf(sql);
    return new ParsedQuery(
        new StatementText(sql, schema, tokens.getTokens()),
        parseTree(tokens, CoppiceParser::singleQuery).query());
  }

  /** Parses the text of a default or a check. */
  public static ParsedQuery parseExpression(String sql, String schema) {
    CommonTokenStream tokens = tokensOf(sql);
    return new ParsedQuery(
        new StatementText(sql, schema, tokens.getTokens()),
        parseTree(tokens, CoppiceParser::singleExpression).expression());
  }

  static CoppiceParser.ExpressionContext expressionTree(String sql) {
    return parseTree(tokensOf(sql), CoppiceParser::singleExpression).expression();
  }

  private static CommonTokenStream tokensOf(String sql) {
    CommonTokenStream tokens = new CommonTokenStream(new CoppiceLexer(CharStreams.fromString(sql)));
    tokens.fill();
    checkNesting(tokens.getTokens());
    return tokens;
  }

  private static void checkNesting(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      String literal = CoppiceLexer.VOCABULARY.getLiteralName(token.getType());
      if ("'('".equals(literal) && ++depth > MAX_DEPTH) {
        throw SyntaxErrors.tooDeep(token);
      } else if ("')'".equals(literal)) {
        depth--;
      }
    }
  }

  /**
   * The fast mode of prediction suffices for nearly all that is valid; the full one decides the
   * rest.
   */
  private static <T> T parseTree(CommonTokenStream tokens, Function<CoppiceParser, T> rule) {
    try {
      return parseTree(tokens, rule, PredictionMode.SLL);
    } catch (ParseCancellationException undecided) {
      try {
        return parseTree(tokens, rule, PredictionMode.LL);
      } catch (ParseCancellationException invalid) {
        throw SyntaxErrors.describe((RecognitionException) requireNonNull(invalid.getCause()));
      }
    }
  }

  private static <T> T parseTree(
      CommonTokenStream tokens, Function<CoppiceParser, T> rule, PredictionMode mode) {
    tokens.seek(0);
    CoppiceParser parser = new CoppiceParser(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(mode);
    return rule.apply(parser);
  }
}
