package dev.coppice.planner.parse;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.CoppiceParser.BetweenContext;
import dev.coppice.planner.parse.CoppiceParser.ComparatorContext;
import dev.coppice.planner.parse.CoppiceParser.ComparisonContext;
import dev.coppice.planner.parse.CoppiceParser.DistinctFromContext;
import dev.coppice.planner.parse.CoppiceParser.InContext;
import dev.coppice.planner.parse.CoppiceParser.IsContext;
import dev.coppice.planner.parse.CoppiceParser.LikeContext;
import dev.coppice.planner.parse.CoppiceParser.QuantifiedContext;
import dev.coppice.planner.parse.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.CoppiceParser.TestContext;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.typing.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds the tests that follow a value: comparisons, BETWEEN, IN, LIKE and IS. */
final class PredicateBuilder {
  private final Nodes nodes;
  private final ExpressionBuilder expressions;
  private final Function<QueryContext, SqlNode> queries;

  PredicateBuilder(
      Nodes nodes, ExpressionBuilder expressions, Function<QueryContext, SqlNode> queries) {
    this.nodes = nodes;
    this.expressions = expressions;
    this.queries = queries;
  }

  SqlNode apply(SqlNode value, TestContext test) {
    SqlParserPos position = Tokens.position(test);
    if (test instanceof ComparisonContext comparison) {
      return form(
          new Form.Compare(operatorOf(comparison.comparator())),
          value,
          List.of(comparison.value()),
          test);
    } else if (test instanceof QuantifiedContext quantified) {
      return quantified(value, quantified);
    } else if (test instanceof BetweenContext between) {
      return negateIf(between.not != null, form(Form.Syntax.BETWEEN, value, between.value(), test));
    } else if (test instanceof InContext in) {
      return negateIf(
          in.not != null,
          in.query() == null
              ? form(Form.Syntax.IN_LIST, value, in.expressions().expression(), test)
              : SqlStdOperatorTable.IN.createCall(position, value, queries.apply(in.query())));
    } else if (test instanceof LikeContext like) {
      return negateIf(like.not != null, form(new Form.Library("LIKE"), value, like.value(), test));
    } else if (test instanceof DistinctFromContext distinct) {
      Form same = new Form.Compare(Comparison.Operator.NOT_DISTINCT);
      return negateIf(distinct.not == null, form(same, value, List.of(distinct.value()), test));
    }
    IsContext is = (IsContext) test;
    return negateIf(is.not != null, is(value, Tokens.word(is.what), position));
  }

  private SqlNode is(SqlNode value, String word, SqlParserPos position) {
    if (word.equals("NULL")) {
      return nodes.scalar(Form.Syntax.IS_NULL, position, value);
    }
    SqlNode condition = nodes.scalar(Form.Syntax.CONDITION, position, value);
    if (word.equals("UNKNOWN")) {
      return nodes.scalar(Form.Syntax.IS_NULL, position, condition);
    }
    SqlNode truth = nodes.constant(Literal.of(word.equals("TRUE")), position);
    return nodes.scalar(
        new Form.Compare(Comparison.Operator.NOT_DISTINCT), position, condition, truth);
  }

  /** {@code x < ALL q} is {@code NOT (x >= ANY q)}, and {@code x = ANY q} is {@code x IN q}. */
  private SqlNode quantified(SqlNode value, QuantifiedContext test) {
    boolean all = Tokens.word(test.quantifier).equals("ALL");
    SqlOperator any =
        switch (operatorOf(test.comparator())) {
          case LESS -> all ? SqlStdOperatorTable.SOME_GE : SqlStdOperatorTable.SOME_LT;
          case LESS_OR_EQUAL -> all ? SqlStdOperatorTable.SOME_GT : SqlStdOperatorTable.SOME_LE;
          case GREATER -> all ? SqlStdOperatorTable.SOME_LE : SqlStdOperatorTable.SOME_GT;
          case GREATER_OR_EQUAL -> all ? SqlStdOperatorTable.SOME_LT : SqlStdOperatorTable.SOME_GE;
          case NOT_EQUAL -> all ? SqlStdOperatorTable.IN : SqlStdOperatorTable.SOME_NE;
          case EQUAL, NOT_DISTINCT -> all ? SqlStdOperatorTable.SOME_NE : SqlStdOperatorTable.IN;
        };
    return negateIf(all, any.createCall(Tokens.position(test), value, queries.apply(test.query())));
  }

  private static Comparison.Operator operatorOf(ComparatorContext comparator) {
    return switch (comparator.getText()) {
      case "=" -> Comparison.Operator.EQUAL;
      case "<" -> Comparison.Operator.LESS;
      case "<=" -> Comparison.Operator.LESS_OR_EQUAL;
      case ">" -> Comparison.Operator.GREATER;
      case ">=" -> Comparison.Operator.GREATER_OR_EQUAL;
      default -> Comparison.Operator.NOT_EQUAL;
    };
  }

  private SqlNode form(Form form, SqlNode first, List<? extends ParseTree> rest, TestContext test) {
    List<SqlNode> operands = new ArrayList<>(List.of(first));
    operands.addAll(expressions.each(rest));
    return nodes.scalar(form, Tokens.position(test), operands);
  }

  private SqlNode negateIf(boolean negated, SqlNode test) {
    return negated ? nodes.scalar(Form.Syntax.NOT, test.getParserPosition(), test) : test;
  }
}
