package dev.coppice.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.OneTokenPredictor;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses the text of a statement, or a text that the catalog keeps. */
public final class StatementParser {
  private StatementParser() {}

  public static ParsedStatement parse(String sql, SessionContext session) {
    ParsedQuery parsed =
        parse(sql, session.schema(), parser -> parser.singleStatement().statement());
    Statement statement = new StatementBuilder(parsed.text()).visit(parsed.tree());
    return new ParsedStatement(sql, statement, parsed.text().parameterNames());
  }

  /** Parses the text of a view. */
  public static ParsedQuery parseQuery(String sql, String schema) {
    return parse(sql, schema, parser -> parser.singleQuery().query());
  }

  /** Parses the text of a default or a check. */
  public static ParsedQuery parseExpression(String sql, String schema) {
    return parse(sql, schema, parser -> parser.singleExpression().expression());
  }

  /** Fast SLL prediction suffices for nearly all valid texts; full LL decides the rest. */
  private static ParsedQuery parse(
      String sql, String schema, Function<CoppiceParser, ParserRuleContext> rule) {
    CommonTokenStream tokens = TextLimits.tokensOf(sql);
    StatementText text = new StatementText(sql, schema, tokens.getTokens());
    try {
      return new ParsedQuery(text, rule.apply(parserOf(tokens, PredictionMode.SLL)));
    } catch (ParseCancellationException undecided) {
      try {
        return new ParsedQuery(text, rule.apply(parserOf(tokens, PredictionMode.LL)));
      } catch (ParseCancellationException invalid) {
        throw SyntaxErrors.describe((RecognitionException) requireNonNull(invalid.getCause()));
      }
    }
  }

  private static CoppiceParser parserOf(CommonTokenStream tokens, PredictionMode mode) {
    tokens.seek(0);
    CoppiceParser parser = TextLimits.parserOf(tokens);
    parser.setTrimParseTree(true);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    if (mode == PredictionMode.SLL) {
      parser.setInterpreter(new OneTokenPredictor(parser));
    }
    return parser;
  }
}
