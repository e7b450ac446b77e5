package dev.coppice.engine.command;

import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Computes the defaults of columns, for the commands that have no query to do it. */
final class Defaults {
  private Defaults() {}

  /** One value of a column's default, at the column's type. */
  static @Nullable Object valueOf(Table table, int column, Context context) {
    QueryPlan plan = context.planner().defaultsOf(table, List.of(column), context.snapshot());
    return RowTemplate.compile(plan, List.of(), context)
        .orElseThrow()
        .evaluate(new Batch(List.of(), 1))
        .get(0)
        .column(0)
        .get(0);
  }

  /** Fills in rows that have all the table's columns, but values only in the given ones. */
  static UnaryOperator<Batch> filling(Table table, List<Integer> given, Context context) {
    QueryPlan plan = context.planner().rowOf(table, given, context.snapshot());
    List<DataType> types = table.columns().stream().map(Column::type).toList();
    RowTemplate template = RowTemplate.compile(plan, types, context).orElseThrow();
    return rows -> template.evaluate(rows).get(0);
  }
}
