package dev.coppice.planner.calcite.dml;

import dev.coppice.planner.calcite.build.QueryBuilder;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.build.PendingProjection;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Binds the expressions that a table's definition keeps as text. */
public record StoredExpressions(Table table, QueryBinder binder) {
  /** A default: one value, over the nodes that generate its sequence values and random numbers. */
  PendingProjection defaultOf(Column column, String text) {
    try {
      SqlNode node = nodeOf(text);
      Optional<Expression> constant = SqlNodes.constantOf(node);
      PendingProjection value =
          constant.isPresent()
              ? new PendingProjection(PendingProjection.ONE_ROW, List.of(constant.get()))
              : select(node, null);
      if (!value.input().flatten().allMatch(StoredExpressions::suitsADefault)) {
        throw invalid("it cannot hold a subquery, an aggregate or ROWNUM");
      }
      Expression assigned =
          binder.nodes().typing().assign(value.values().get(0), table.name(), column, Map.of());
      return new PendingProjection(value.input(), List.of(assigned));
    } catch (CoppiceException failure) {
      throw failure.at("the default of %s.%s".formatted(table.name(), column.name()));
    }
  }

  private static boolean suitsADefault(Plan node) {
    return node instanceof ValueRows
        || node instanceof Project
        || (node instanceof Generate generate && generate.source() != Generate.Source.ROWNUM);
  }

  /** A CHECK, over variables whose ids are the positions of their columns. */
  public Expression checkOf(String text) {
    try {
      SqlNodes nodes = binder.nodes();
      SqlNode node = nodeOf(text);
      TableSource row =
          new TableSource(table.columns(), outputs -> new ValueRows(outputs, List.of()));
      SqlParserPos position = node.getParserPosition();
      PendingProjection condition =
          select(
              nodes.scalar(SpecialForm.CONDITION, position, node),
              QueryNodes.as(nodes.source(row, position), QualifiedNames.nameOf(table.name())));
      Expression value = condition.values().get(0);
      if (!(condition.input() instanceof ValueRows columns)
          || value.contains(TypeChecker::isStableCall)) {
        throw invalid(
            "it must depend on its row alone, with no subquery, aggregate, sequence, clock or USER");
      }
      return value.rewrite(
          each ->
              each instanceof Variable column
                  ? new Variable(columns.outputs().indexOf(column), column.name(), column.type())
                  : each);
    } catch (CoppiceException failure) {
      throw failure.at("CHECK (%s) of %s".formatted(text, table.name()));
    }
  }

  private SqlNode nodeOf(String text) {
    ParsedQuery parsed =
        StatementParser.parseExpression(text, QualifiedNames.schemaOf(table.name()));
    if (parsed.parameterCount() > 0) {
      throw invalid("it cannot hold a bind variable");
    }
    return QueryBuilder.build(parsed, binder);
  }

  private PendingProjection select(SqlNode value, @Nullable SqlNode from) {
    List<SqlNode> items = List.of(QueryNodes.as(value, "VALUE"));
    SqlNode select = QueryNodes.select(value.getParserPosition(), items, from);
    return PendingProjection.of(binder.bind(select));
  }

  private static CoppiceException invalid(String reason) {
    return new CoppiceException(ErrorCode.INVALID_QUERY, reason);
  }
}
