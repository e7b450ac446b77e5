package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;

import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.Lexicon;
import dev.coppice.planner.parse.grammar.CallSyntax;
import dev.coppice.planner.parse.grammar.CoppiceParser.CallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.EscapedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.StringContext;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.SqlNode;

/**
 * JDBC's escapes for values. Within <code>{fn ...}</code> a function has the meaning that JDBC
 * gives it; one that JDBC does not redefine is Coppice's own.
 */
record EscapeBuilder(SqlNodes nodes, CallBuilder calls, ExpressionBuilder expressions) {

  SqlNode build(EscapedContext escaped) {
    return switch (Tokens.word(escaped.escape)) {
      case "D" -> datetime(escaped, "", DataType.DATE);
      case "TS" -> datetime(escaped, "", DataType.TIMESTAMP);
      case "T" -> datetime(escaped, LocalDate.EPOCH + " ", DataType.TIMESTAMP);
      case "FN" ->
          escaped.value() instanceof CallContext call && isPlain(call)
              ? function(call)
              : expressions.visit(escaped.value());
      default ->
          throw SyntaxErrors.error(
              escaped.escape,
              ErrorCode.SYNTAX,
              "the escapes for values are {d ...}, {ts ...}, {t ...} and {fn ...}");
    };
  }

  private SqlNode datetime(EscapedContext escaped, String prefix, DataType type) {
    if (!(escaped.value() instanceof StringContext spelling)) {
      throw SyntaxErrors.error(
          escaped.value().getStart(), ErrorCode.SYNTAX, "this escape takes a string");
    }
    return expressions.literal(
        spelling, () -> expressions.datetime(prefix + Tokens.string(spelling.STRING()), type));
  }

  /** Whether it is just a name, and arguments in parentheses. */
  private static boolean isPlain(CallContext call) {
    return call.getChildCount() == (call.expressions() == null ? 3 : 4);
  }

  private SqlNode function(CallContext call) {
    Token start = call.getStart();
    String function = CallSyntax.functionOf(call);
    return switch (function) {
      case "CHAR" -> calls.library("CHR", start, arguments(call, 1));
      case "CURDATE" -> calls.library("CURRENT_DATE", start, arguments(call, 0));
      case "LOG" -> calls.library("LN", start, arguments(call, 1));
      case "TRUNCATE" -> calls.library("TRUNC", start, arguments(call, 2));
      case "LENGTH" ->
          calls.library(
              "LENGTH", start, List.of(calls.library("RTRIM", start, arguments(call, 1))));
      case "SPACE" -> {
        SqlNode blank = expressions.literal(call, () -> Literal.of(" "));
        yield calls.library("REPEAT", start, List.of(blank, arguments(call, 1).get(0)));
      }
      case "INSERT" -> {
        List<SqlNode> given = arguments(call, 4);
        yield calls.library(
            "OVERLAY", start, List.of(given.get(0), given.get(3), given.get(1), given.get(2)));
      }
      case "CONVERT" -> convert(written(call, 2));
      case "TIMESTAMPADD", "TIMESTAMPDIFF" -> withUnit(function, start, written(call, 3));
      default -> expressions.visit(call);
    };
  }

  private SqlNode convert(List<ExpressionContext> written) {
    String name = Tokens.words(written.get(1));
    DataType type =
        Lexicon.conversionTarget(name.replaceFirst("^SQL_", ""))
            .orElseThrow(
                () -> SyntaxErrors.unsupported(written.get(1).getStart(), "CONVERT to " + name));
    ExpressionContext value = written.get(0);
    return nodes.scalar(new ScalarSyntax.CastTo(type), positionOf(value), expressions.visit(value));
  }

  private SqlNode withUnit(String function, Token start, List<ExpressionContext> written) {
    String unit = Tokens.words(written.get(0));
    List<SqlNode> operands = new ArrayList<>();
    operands.add(
        unit.startsWith(CallSyntax.UNIT_PREFIX)
            ? expressions.literal(
                written.get(0), () -> Literal.of(unit.substring(CallSyntax.UNIT_PREFIX.length())))
            : expressions.visit(written.get(0)));
    operands.addAll(expressions.each(written.subList(1, 3)));
    return calls.library(function, start, operands);
  }

  private List<SqlNode> arguments(CallContext call, int count) {
    return expressions.each(written(call, count));
  }

  private static List<ExpressionContext> written(CallContext call, int count) {
    List<ExpressionContext> written =
        call.expressions() == null ? List.of() : call.expressions().expression();
    new Requirements(call.getStart(), ErrorCode.TYPE_MISMATCH)
        .require(
            written.size() == count,
            "{fn %s} takes %s argument%s"
                .formatted(CallSyntax.functionOf(call), count, count == 1 ? "" : "s"));
    return written;
  }
}
