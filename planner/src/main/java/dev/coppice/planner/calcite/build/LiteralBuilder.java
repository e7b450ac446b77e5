package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;

import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.DatetimeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.IntervalContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NumberContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ParameterContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SpelledIntervalContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.StringContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TruthValueContext;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.parse.grammar.TypeNames;
import dev.coppice.planner.typing.Intervals;
import dev.coppice.planner.typing.Literals;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The part of {@link ExpressionBuilder} that builds literals and bind variables. */
abstract class LiteralBuilder extends CoppiceBaseVisitor<SqlNode> {
  final StatementText text;
  final SqlNodes nodes;

  LiteralBuilder(StatementText text, SqlNodes nodes) {
    this.text = text;
    this.nodes = nodes;
  }

  SqlNode literal(ParserRuleContext context, Supplier<Expression> value) {
    SqlParserPos position = positionOf(context);
    return nodes.constant(Positions.of(position).locate(value), position);
  }

  @Override
  public SqlNode visitNumber(NumberContext context) {
    return literal(context, () -> Literals.number(context.getText()));
  }

  @Override
  public SqlNode visitString(StringContext context) {
    return literal(context, () -> Literal.of(Values.checkedText(Tokens.string(context.STRING()))));
  }

  @Override
  public SqlNode visitTruthValue(TruthValueContext context) {
    String word = Tokens.word(context.word);
    return literal(context, () -> Literal.of(word.equals("NULL") ? null : word.equals("TRUE")));
  }

  @Override
  public SqlNode visitDatetime(DatetimeContext context) {
    DataType type = Tokens.word(context.type).equals("DATE") ? DataType.DATE : DataType.TIMESTAMP;
    return literal(context, () -> datetime(Tokens.string(context.STRING()), type));
  }

  Literal datetime(String spelling, DataType type) {
    Literal literal = Literals.datetime(spelling, type, nodes.typing().library());
    if (!literal.type().equals(type)) {
      throw new CoppiceException(
          ErrorCode.INVALID_DATE,
          "DATE %s has a time of day; write TIMESTAMP instead".formatted(Values.toSql(spelling)));
    }
    return literal;
  }

  @Override
  public SqlNode visitInterval(IntervalContext context) {
    TerminalNode number = context.INTEGER() != null ? context.INTEGER() : context.DECIMAL();
    String amount =
        number == null
            ? Tokens.string(context.STRING())
            : (context.minus == null ? "" : "-") + number.getText();
    String first = context.unit(0).word.getText();
    CoppiceParser.UnitContext last = context.unit(context.unit().size() - 1);
    // The places are the p of SECOND(n, p) and of TO SECOND(p).
    TerminalNode given =
        Tokens.word(last.word).startsWith("SECOND")
            ? last.INTEGER(2 - context.unit().size())
            : null;
    int places = given == null ? DataType.SECOND_PLACES : TypeNames.number(given.getSymbol());
    return literal(context, () -> Intervals.of(amount, first, last.word.getText(), places));
  }

  @Override
  public SqlNode visitSpelledInterval(SpelledIntervalContext context) {
    return literal(context, () -> Intervals.withUnits(Tokens.string(context.STRING())));
  }

  @Override
  public SqlNode visitParameter(ParameterContext context) {
    return literal(context, () -> nodes.typing().parameters().at(text.indexOf(context.getStart())));
  }
}
