package dev.coppice.planner.calcite.dml;

import com.google.common.collect.Lists;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.build.PendingProjection;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The values that one stream of rows stores in a table's columns: given ones, and defaults. */
final class ColumnValues {
  private final Table table;
  private final QueryBinder binder;

  /** The nodes that the defaults so far need, lowest first, each still over another input. */
  private final List<Generate> generators = new ArrayList<>();

  ColumnValues(Table table, QueryBinder binder) {
    this.table = table;
    this.binder = binder;
  }

  /** The columns that a statement lists; all of them if it lists none. */
  static List<Column> resolve(Table table, List<String> names) {
    return names.isEmpty()
        ? table.columns()
        : ColumnNames.positionsIn(table, names).stream().map(table.columns()::get).toList();
  }

  static void requireOneEach(Table table, List<Column> columns, int valueCount) {
    if (valueCount != columns.size()) {
      throw new CoppiceException(
          valueCount > columns.size() ? ErrorCode.TOO_MANY_VALUES : ErrorCode.TOO_FEW_VALUES,
          "too %s values: %s for the columns (%s) of %s"
              .formatted(
                  valueCount > columns.size() ? "many" : "few",
                  valueCount,
                  columns.stream().map(Column::name).collect(Collectors.joining(", ")),
                  table.name()));
    }
  }

  /** A value that the statement gives, at the column's type. */
  Expression assign(Column column, Expression value, Map<Variable, List<Expression>> origins) {
    if (generates(column, Identity.Generation.ALWAYS)) {
      throw new CoppiceException(
          ErrorCode.GENERATED_COLUMN,
          "column %s.%s is GENERATED ALWAYS, so it takes no value; leave it out or write DEFAULT"
              .formatted(table.name(), column.name()));
    }
    return binder.nodes().typing().assign(value, table.name(), column, origins);
  }

  /** Every column of a new row, from the assigned values of some. */
  List<Expression> newRow(Map<Column, ? extends Expression> assigned) {
    List<Expression> row = new ArrayList<>();
    for (Column column : table.columns()) {
      Expression value = assigned.get(column);
      if (value == null) {
        row.add(defaultOf(column));
      } else if (generates(column, Identity.Generation.BY_DEFAULT_ON_NULL)) {
        row.add(Case.of(new IsNull(value), defaultOf(column), value, column.type()));
      } else {
        row.add(value);
      }
    }
    return row;
  }

  private static boolean generates(Column column, Identity.Generation generation) {
    return column.identity() != null && column.identity().generation() == generation;
  }

  Expression defaultOf(Column column) {
    if (column.identity() != null) {
      Variable next = binder.variables().create(column.name(), DataType.BIGINT);
      String sequence = column.identity().sequence();
      generators.add(
          new Generate(PendingProjection.ONE_ROW, next, Generate.Source.SEQUENCE, sequence));
      return binder.nodes().typing().assign(next, table.name(), column, Map.of());
    } else if (column.defaultValue() == null) {
      return new Literal(null, column.type());
    }
    PendingProjection value =
        new StoredExpressions(table, binder).defaultOf(column, column.defaultValue());

    generators.addAll(Lists.reverse(value.input().nodesOf(Generate.class)));
    return value.values().get(0);
  }

  /** The rows, with the columns that the defaults read. */
  Plan withGenerators(Plan rows) {
    Plan plan = rows;
    for (Generate generator : generators) {
      plan = generator.withInputs(List.of(plan));
    }
    return plan;
  }

  /** What each computed column is made from, so that the clock is known wherever it is read. */
  static Map<Variable, List<Expression>> originsIn(Plan root) {
    Map<Variable, List<Expression>> origins = new HashMap<>();
    for (Plan node : root.flatten().toList()) {
      List<? extends List<? extends Expression>> rows = List.of();
      if (node instanceof Project project) {
        rows = List.of(project.expressions());
      } else if (node instanceof Union union) {
        rows = union.columns();
      } else if (node instanceof ValueRows values) {
        rows = values.rows();
      }
      for (List<? extends Expression> row : rows) {
        for (int column = 0; column < row.size(); column++) {
          Variable output = node.outputs().get(column);
          if (!output.equals(row.get(column))) {
            origins.computeIfAbsent(output, absent -> new ArrayList<>()).add(row.get(column));
          }
        }
      }
    }
    return origins;
  }
}
