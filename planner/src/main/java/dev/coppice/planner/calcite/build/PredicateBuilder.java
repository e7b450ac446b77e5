package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceParser.BetweenContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ComparatorContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ComparisonContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DistinctFromContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.InContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.IsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.LikeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MatchesContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QuantifiedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SubqueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TestContext;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds the tests that follow a value or a row: comparisons, BETWEEN, IN, LIKE and IS. */
record PredicateBuilder(SqlNodes nodes, ExpressionBuilder expressions) {

  SqlNode apply(List<SqlNode> row, TestContext test) {
    if (test instanceof ComparisonContext comparison) {
      return compare(operatorOf(comparison.comparator()), row, List.of(comparison.value()), test);
    } else if (test instanceof DistinctFromContext distinct) {
      return negateIf(
          distinct.not == null,
          compare(Comparison.Operator.NOT_DISTINCT, row, List.of(distinct.value()), test));
    } else if (test instanceof InContext in) {
      return negateIf(
          in.not != null, any(Comparison.Operator.EQUAL, row, in.query(), in.expressions(), test));
    } else if (test instanceof QuantifiedContext each) {
      // x < ALL q is NOT (x >= ANY q).
      boolean all = Tokens.word(each.quantifier).equals("ALL");
      Comparison.Operator given = operatorOf(each.comparator());
      Comparison.Operator operator = all ? given.negated().orElseThrow() : given;
      return negateIf(all, any(operator, row, each.query(), each.expressions(), test));
    } else if (row.size() > 1) {
      throw SyntaxErrors.unsupported(test.getStart(), "this test of a row of several values");
    }
    return ofValue(row.get(0), test);
  }

  private SqlNode ofValue(SqlNode value, TestContext test) {
    SqlParserPos position = positionOf(test);
    if (test instanceof BetweenContext between) {
      return negateIf(between.not != null, call(SpecialForm.BETWEEN, value, between.value(), test));
    } else if (test instanceof LikeContext like) {
      ScalarSyntax function = CallBuilder.resolve(Tokens.word(like.word), like.word, nodes);
      return negateIf(like.not != null, call(function, value, like.value(), test));
    } else if (test instanceof MatchesContext matches) {
      String symbol = matches.operator.getText();
      List<SqlNode> operands = new ArrayList<>(List.of(value, expressions.visit(matches.value())));
      if (symbol.endsWith("*")) {
        operands.add(nodes.constant(Literal.of("i"), position));
      }
      ScalarSyntax function = CallBuilder.resolve("REGEXP_LIKE", test.getStart(), nodes);
      return negateIf(symbol.startsWith("!"), nodes.scalar(function, position, operands));
    }
    IsContext is = (IsContext) test;
    return negateIf(is.not != null, is(value, Tokens.word(is.what), position));
  }

  private SqlNode is(SqlNode value, String word, SqlParserPos position) {
    if (word.equals("NULL")) {
      return nodes.scalar(SpecialForm.IS_NULL, position, value);
    }
    SqlNode condition = nodes.scalar(SpecialForm.CONDITION, position, value);
    if (word.equals("UNKNOWN")) {
      return nodes.scalar(SpecialForm.IS_NULL, position, condition);
    }
    SqlNode truth = nodes.constant(Literal.of(word.equals("TRUE")), position);
    ScalarSyntax same = new ScalarSyntax.CompareRows(Comparison.Operator.NOT_DISTINCT, 1);
    return nodes.scalar(same, position, condition, truth);
  }

  private SqlNode any(
      Comparison.Operator operator,
      List<SqlNode> row,
      @Nullable QueryContext query,
      @Nullable ExpressionsContext list,
      TestContext test) {
    if (query != null) {
      NonScalarCall.Any any =
          new NonScalarCall.Any(new ScalarSyntax.CompareRows(operator, row.size()));
      return expressions.subquery(any, positionOf(test), row, query);
    }
    List<ExpressionContext> items = requireNonNull(list).expression();
    return row.size() == 1 && operator == Comparison.Operator.EQUAL
        ? call(SpecialForm.IN_LIST, row.get(0), items, test)
        : compare(operator, row, items, test);
  }

  /** Whether the row compares true with any of the others. */
  private SqlNode compare(
      Comparison.Operator operator,
      List<SqlNode> row,
      List<? extends ParseTree> others,
      TestContext test) {
    List<SqlNode> operands = new ArrayList<>(row);
    for (ParseTree other : others) {
      if (row.size() > 1 && other instanceof SubqueryContext) {
        throw SyntaxErrors.unsupported(
            test.getStart(), "comparing a row with a subquery, other than by IN, ANY or ALL,");
      }
      operands.addAll(expressions.row(other, row.size(), positionOf(test)));
    }
    return nodes.scalar(
        new ScalarSyntax.CompareRows(operator, row.size()), positionOf(test), operands);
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

  private SqlNode call(
      ScalarSyntax syntax, SqlNode first, List<? extends ParseTree> rest, TestContext test) {
    return nodes.scalar(
        syntax, positionOf(test), Plans.concat(List.of(first), expressions.each(rest)));
  }

  private SqlNode negateIf(boolean negated, SqlNode test) {
    return negated ? nodes.scalar(SpecialForm.NOT, test.getParserPosition(), test) : test;
  }
}
