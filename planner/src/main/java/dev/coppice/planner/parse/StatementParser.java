package dev.coppice.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.parse.CoppiceParser.SingleStatementContext;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import java.util.List;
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

  public static ParsedStatement parse(String sql) {
    CommonTokenStream tokens = new CommonTokenStream(new CoppiceLexer(CharStreams.fromString(sql)));
    tokens.fill();
    checkNesting(tokens.getTokens());
    StatementText text = new StatementText(sql, tokens.getTokens());
    Statement statement = new StatementBuilder(text).visit(parseTree(tokens).statement());
    return new ParsedStatement(statement, text.parameterNames());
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
  private static SingleStatementContext parseTree(CommonTokenStream tokens) {
    try {
      return parseTree(tokens, PredictionMode.SLL);
    } catch (ParseCancellationException undecided) {
      try {
        return parseTree(tokens, PredictionMode.LL);
      } catch (ParseCancellationException invalid) {
        throw SyntaxErrors.describe((RecognitionException) requireNonNull(invalid.getCause()));
      }
    }
  }

  private static SingleStatementContext parseTree(CommonTokenStream tokens, PredictionMode mode) {
    tokens.seek(0);
    CoppiceParser parser = new CoppiceParser(tokens);
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(mode);
    return parser.singleStatement();
  }
}
