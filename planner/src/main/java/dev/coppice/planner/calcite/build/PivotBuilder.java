package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceParser.AliasedContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PivotContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.UnpivotContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.UnpivotedContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Expands PIVOT to filtered aggregates, and UNPIVOT to a join with the numbers of its entries. */
final class PivotBuilder {
  private static final String ENTRY = "the entry of UNPIVOT";

  private final SqlNodes nodes;
  private final ExpressionBuilder expressions;
  private final SqlParserPos position;
  private final SqlNode input;

  /** The input's columns that the clause has not mentioned. */
  private final List<String> others;

  PivotBuilder(
      QueryBinder binder, ExpressionBuilder expressions, SqlNode from, SqlParserPos position) {
    this.nodes = binder.nodes();
    this.expressions = expressions;
    this.position = position;

    TableSource rows = binder.inlined(QueryNodes.selectAll(position, from), List.of(), position);
    String alias =
        from.getKind() == SqlKind.AS ? ((SqlCall) from).operand(1).toString() : "the join";
    input = QueryNodes.as(nodes.source(rows, position), alias);
    others = new ArrayList<>(Lists.transform(rows.columns(), Column::name));
  }

  SqlNode pivot(PivotContext pivot) {
    List<NameContext> pivoted = pivot.nameOrNames().name();
    int width = pivoted.size();
    mention(pivoted);
    for (AliasedContext measure : pivot.measures) {
      ParseTrees.find(measure, ReferenceContext.class)
          .forEach(column -> mention(List.of(Iterables.getLast(column.name()))));
    }
    List<SqlNode> items = new ArrayList<>(otherColumns());
    for (AliasedContext heading : pivot.headings) {
      List<SqlNode> values = constants(heading.expression(), width);
      Supplier<SqlNode> matches =
          () ->
              nodes.scalar(
                  new ScalarSyntax.CompareRows(Comparison.Operator.NOT_DISTINCT, width),
                  positionOf(heading),
                  Plans.concat(Lists.transform(pivoted, TokenNodes::identifier), values));
      for (AliasedContext measure : pivot.measures) {
        SqlNode value = expressions.filtering(matches, measure.expression());
        if (!SelectBuilder.readsOtherRows(value)) {
          throw SyntaxErrors.error(
              measure.getStart(), ErrorCode.INVALID_QUERY, "PIVOT needs an aggregate here");
        }
        String suffix = measure.name() == null ? "" : "_" + Tokens.name(measure.name());
        items.add(QueryNodes.as(value, nameOf(heading) + suffix));
      }
    }
    SqlSelect select = QueryNodes.select(position, items, input);
    select.setGroupBy(others.isEmpty() ? null : new SqlNodeList(otherColumns(), position));
    return select;
  }

  /** Without an alias, a value is its own name, quotes and all. */
  private static String nameOf(AliasedContext heading) {
    return heading.name() != null
        ? Tokens.name(heading.name())
        : ParseTrees.rowOf(heading.expression()).stream()
            .map(ParseTree::getText)
            .collect(Collectors.joining("_"));
  }

  SqlNode unpivot(UnpivotContext unpivot) {
    List<NameContext> measures = unpivot.measures.name();
    List<NameContext> labels = unpivot.labels.name();
    List<List<SqlNode>> labelRows = new ArrayList<>();
    for (UnpivotedContext entry : unpivot.unpivoted()) {
      List<NameContext> columns = entry.nameOrNames().name();
      if (columns.size() != measures.size()) {
        throw SyntaxErrors.error(
            entry.getStart(),
            ErrorCode.INVALID_QUERY,
            "each entry of this UNPIVOT needs %s columns".formatted(measures.size()));
      }
      mention(columns);
      SqlNode names = constant(columns.stream().map(Tokens::name).collect(Collectors.joining("_")));
      labelRows.add(
          entry.expression() == null
              ? Collections.nCopies(labels.size(), names)
              : constants(entry.expression(), labels.size()));
    }
    List<SqlNode> items = new ArrayList<>(otherColumns());
    for (int at = 0; at < labels.size(); at++) {
      int label = at;
      SqlNode value = choice(mapList(labelRows, row -> row.get(label)));
      items.add(QueryNodes.as(value, Tokens.name(labels.get(at))));
    }
    List<SqlNode> areNull = new ArrayList<>();
    for (int at = 0; at < measures.size(); at++) {
      items.add(QueryNodes.as(measure(unpivot, at), Tokens.name(measures.get(at))));
      areNull.add(nodes.scalar(SpecialForm.IS_NULL, position, measure(unpivot, at)));
    }
    List<SqlNodeList> numbers =
        LongStream.range(0, labelRows.size())
            .mapToObj(each -> SqlNodeList.of(position, List.of(constant(each))))
            .toList();
    SqlNode entries =
        QueryNodes.as(
            QueryNodes.values(numbers, nodes), ENTRY, List.of(new SqlIdentifier(ENTRY, position)));
    SqlSelect select = QueryNodes.select(position, items, QueryNodes.product(input, entries));
    if (unpivot.include == null) {
      select.setWhere(
          nodes.scalar(
              SpecialForm.NOT, position, nodes.scalar(SpecialForm.AND, position, areNull)));
    }
    return select;
  }

  private SqlNode measure(UnpivotContext unpivot, int at) {
    return choice(
        mapList(unpivot.unpivoted(), entry -> TokenNodes.identifier(entry.nameOrNames().name(at))));
  }

  /** The value that belongs to the row's entry. */
  private SqlNode choice(List<SqlNode> values) {
    List<SqlNode> operands = new ArrayList<>(List.of(new SqlIdentifier(ENTRY, position)));
    for (int entry = 0; entry < values.size(); entry++) {
      operands.add(constant((long) entry));
      operands.add(values.get(entry));
    }
    return nodes.scalar(SpecialForm.DECODE, position, operands);
  }

  private SqlNode constant(Object value) {
    return nodes.constant(Literal.of(value), position);
  }

  private List<SqlNode> constants(ParserRuleContext row, int width) {
    List<SqlNode> values = expressions.row(row, width, positionOf(row));
    if (anyMatch(values, each -> SqlNodes.constantOf(each).isEmpty())) {
      throw SyntaxErrors.unsupported(
          row.getStart(), "a column or a subquery as a heading of PIVOT or UNPIVOT");
    }
    return values;
  }

  private void mention(List<NameContext> columns) {
    others.removeAll(mapList(columns, Tokens::name));
  }

  private List<SqlNode> otherColumns() {
    return mapList(others, name -> new SqlIdentifier(name, position));
  }
}
