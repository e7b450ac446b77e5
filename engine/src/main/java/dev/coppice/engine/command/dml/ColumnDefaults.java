package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes the defaults of columns, for the commands that have no query to do it. */
public final class ColumnDefaults {
  private ColumnDefaults() {}

  /** One value of a default, given its plan. */
  public static @Nullable Object valueOf(QueryPlan plan, CommandContext context) {
    RowTemplate row = RowTemplate.compile(plan, List.of(), context).orElseThrow();
    return row.evaluate(new Batch(List.of(), 1)).get(0).column(0).get(0);
  }

  /** Makes whole rows of those that have only the columns at these positions, in this order. */
  static UnaryOperator<Batch> spreading(Table table, List<Integer> given, CommandContext context) {
    QueryPlan plan = context.planner().rowOf(table, given, context.snapshot());
    List<DataType> types = table.columns().stream().map(Column::type).toList();
    RowTemplate template = RowTemplate.compile(plan, types, context).orElseThrow();
    List<Integer> sources = IntStream.range(0, types.size()).mapToObj(given::indexOf).toList();
    return rows -> {
      List<Vector> columns = new ArrayList<>();
      for (DataType type : types) {
        int at = sources.get(columns.size());
        columns.add(at < 0 ? Vectors.repeat(type, null, rows.size()) : rows.column(at));
      }
      return template.evaluate(new Batch(columns, rows.size())).get(0);
    };
  }
}
