package dev.coppice.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.table.QualifiedNames;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses one statement. */
public final class StatementParser {

  private StatementParser() {}

  /** Parses a statement of the schema MAIN. */
  public static ParsedStatement parse(String sql) {
    return parse(sql, QualifiedNames.MAIN);
  }

  /** Parses a statement, whose unqualified names are in the given schema. */
  public static ParsedStatement parse(String sql, String schema) {
    CommonTokenStream tokens = TextLimits.tokensOf(sql);
    StatementText text = new StatementText(sql, schema, tokens.getTokens());
    Statement statement =
        new StatementBuilder(text)
            .visit(parseTree(tokens, CoppiceParser::singleStatement).statement());
    return new ParsedStatement(sql, statement, text.parameterNames());
  }

  /** Parses the text of a view. */
  public static ParsedQuery parseQuery(String sql, String schema) {
    CommonTokenStream tokens = TextLimits.tokensOf(sql);
    return new ParsedQuery(
        new StatementText(sql, schema, tokens.getTokens()),
        parseTree(tokens, CoppiceParser::singleQuery).query());
  }

  /** Parses the text of a default or a check. */
  public static ParsedQuery parseExpression(String sql, String schema) {
    CommonTokenStream tokens = TextLimits.tokensOf(sql);
    return new ParsedQuery(
        new StatementText(sql, schema, tokens.getTokens()),
        parseTree(tokens, CoppiceParser::singleExpression).expression());
  }

  static CoppiceParser.ExpressionContext expressionTree(String sql) {
    return parseTree(TextLimits.tokensOf(sql), CoppiceParser::singleExpression).expression();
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
    CoppiceParser parser = TextLimits.parserOf(tokens);
    parser.setTrimParseTree(true);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(mode);
    return rule.apply(parser);
  }
}
