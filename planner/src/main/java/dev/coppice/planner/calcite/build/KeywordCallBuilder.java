package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;

import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.ProcedureBuilder;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.BinaryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DataTypeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExtractContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.KeywordCallContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SessionValueContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.StringContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TrimContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValueContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.parse.grammar.TypeNames;
import dev.coppice.planner.typing.Intervals;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.SqlNode;

/** Builds the calls that have a syntax of their own, such as CAST, EXTRACT, TRIM and SYSDATE. */
record KeywordCallBuilder(SqlNodes nodes, CallBuilder calls, ExpressionBuilder expressions) {
  SqlNode sessionValue(SessionValueContext context) {
    String function =
        switch (Tokens.word(context.word)) {
          case "SYSTIMESTAMP", "LOCALTIMESTAMP" -> "CURRENT_TIMESTAMP";
          case "CURRENT_USER", "CURRENT_SCHEMA" -> "USER";
          default -> Tokens.word(context.word);
        };
    return calls.library(function, context.word, List.of());
  }

  SqlNode namedCall(CoppiceParser.NamedCallContext context) {
    ProcedureBuilder.FunctionCall call = ProcedureBuilder.function(context);
    List<SqlNode> arguments = new ArrayList<>();
    for (String parameter : call.routine().parameters()) {
      ExpressionContext given = call.arguments().get(parameter);
      arguments.add(
          given == null
              ? expressions.literal(context, () -> Literal.of(null))
              : expressions.visit(given));
    }
    return calls.library(call.routine().fullName(), context.getStart(), arguments);
  }

  SqlNode cast(ParserRuleContext operand, DataTypeContext type) {
    if (Tokens.words(type).equals("INTERVAL")
        && ParseTrees.bare(operand) instanceof StringContext spelling) {
      return expressions.literal(
          spelling, () -> Intervals.withUnits(Tokens.string(spelling.STRING())));
    }
    DataType target = TypeNames.resolve(type);
    SqlNode value =
        nodes.scalar(
            new ScalarSyntax.CastTo(target), positionOf(operand), expressions.visit(operand));
    if (target.isText() && Tokens.words(type).matches(".*BYTE\\W*")) {
      SqlNode bytes = expressions.literal(type, () -> Literal.of((long) target.precision()));
      SqlNode cut = calls.library("LEFTB", type.getStart(), List.of(value, bytes));
      return nodes.scalar(new ScalarSyntax.CastTo(target), positionOf(operand), cut);
    }
    return value;
  }

  SqlNode extract(ExtractContext context) {
    SqlNode field =
        expressions.literal(
            context.name(), () -> Literal.of(Tokens.word(context.name().getStart())));
    SqlNode source =
        ParseTrees.bare(context.expression()) instanceof BinaryContext difference
                && difference.operator.getText().equals("-")
            ? nodes.scalar(
                SpecialForm.ELAPSED,
                positionOf(difference.operator),
                expressions.each(difference.value()))
            : expressions.visit(context.expression());
    return calls.library("EXTRACT", context.getStart(), List.of(field, source));
  }

  SqlNode call(KeywordCallContext context) {
    return calls.library(
        Tokens.word(context.getStart()), context.getStart(), expressions.each(context.value()));
  }

  SqlNode trim(TrimContext context) {
    String function =
        switch (context.side == null ? "BOTH" : Tokens.word(context.side)) {
          case "LEADING" -> "LTRIM";
          case "TRAILING" -> "RTRIM";
          default -> "TRIM";
        };
    List<ValueContext> operands =
        context.characters == null
            ? List.of(context.trimmed)
            : List.of(context.trimmed, context.characters);
    return calls.library(function, context.getStart(), expressions.each(operands));
  }
}
