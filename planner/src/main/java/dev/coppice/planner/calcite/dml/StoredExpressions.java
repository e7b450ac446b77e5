package dev.coppice.planner.calcite.dml;

import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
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
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds the expressions that a table's definition keeps as text. */
public final class StoredExpressions {
  private StoredExpressions() {}

  /** A default: one value, over the nodes that generate its sequence values and random numbers. */
  static PendingProjection defaultOf(Table table, Column column, String text, DmlContext context) {
    return within(
        "the default of %s.%s".formatted(table.name(), column.name()),
        () -> {
          SqlNode node = nodeOf(table, text, context);
          Optional<Expression> constant = SqlNodes.constantOf(node);
          PendingProjection value =
              constant.isPresent()
                  ? new PendingProjection(PendingProjection.ONE_ROW, List.of(constant.get()))
                  : select(node, null, context);
          if (!value.input().flatten().allMatch(StoredExpressions::suitsADefault)) {
            throw invalid("it cannot hold a subquery, an aggregate or ROWNUM");
          }
          Expression assigned =
              context.typing().assign(value.values().get(0), table.name(), column, Map.of());
          return new PendingProjection(value.input(), List.of(assigned));
        });
  }

  private static boolean suitsADefault(Plan node) {
    return node instanceof ValueRows
        || node instanceof Project
        || (node instanceof Generate generate && generate.source() != Generate.Source.ROWNUM);
  }

  /** A CHECK, over variables whose ids are the positions of their columns. */
  public static Expression checkOf(Table table, String text, DmlContext context) {
    return within(
        "CHECK (%s) of %s".formatted(text, table.name()),
        () -> {
          SqlNodes nodes = context.nodes();
          SqlNode node = nodeOf(table, text, context);
          TableSource row =
              new TableSource(table.columns(), outputs -> new ValueRows(outputs, List.of()));
          PendingProjection condition =
              select(
                  nodes.scalar(SpecialForm.CONDITION, node.getParserPosition(), node),
                  QueryNodes.as(
                      nodes.source(row, node.getParserPosition()),
                      QualifiedNames.nameOf(table.name())),
                  context);
          Expression value = condition.values().get(0);
          if (!(condition.input() instanceof ValueRows columns)
              || value.contains(TypeChecker::isStableCall)) {
            throw invalid(
                "it must depend on its row alone, with no subquery, aggregate, sequence, clock or USER");
          }
          return value.rewrite(
              each ->
                  each instanceof Variable column
                      ? new Variable(
                          columns.outputs().indexOf(column), column.name(), column.type())
                      : each);
        });
  }

  private static SqlNode nodeOf(Table table, String text, DmlContext context) {
    ParsedQuery parsed =
        StatementParser.parseExpression(text, QualifiedNames.schemaOf(table.name()));
    if (parsed.parameterCount() > 0) {
      throw invalid("it cannot hold a bind variable");
    }
    return context.nodeOf(parsed);
  }

  private static PendingProjection select(
      SqlNode value, @Nullable SqlNode from, DmlContext context) {
    return PendingProjection.of(
        context
            .queries()
            .bind(
                QueryNodes.select(
                    value.getParserPosition(), List.of(QueryNodes.as(value, "VALUE")), from)));
  }

  private static <T> T within(String place, Supplier<T> step) {
    try {
      return step.get();
    } catch (CoppiceException failure) {
      throw failure.at(place);
    }
  }

  private static CoppiceException invalid(String reason) {
    return new CoppiceException(ErrorCode.INVALID_QUERY, reason);
  }
}
