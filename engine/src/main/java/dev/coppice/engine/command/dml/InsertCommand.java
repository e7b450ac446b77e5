package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.QueryRun;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import java.util.function.Consumer;

/** INSERT: streams the rows of a query into a table. */
public final class InsertCommand {
  private InsertCommand() {}

  public static long run(Statement.Insert insert, GeneratedKeys keys, CommandContext context) {
    QueryPlan plan = context.plan(insert);
    Table table = context.table(insert.table());
    Consumer<Batch> keeper = keys.keeperFor(table);
    try (TableLoad load =
        new TableLoad(table, context.partitionOf(table, insert.partition()), context)) {
      context.dataFiles().verification().verifying(() -> fill(load, plan, keeper, context));
      return load.finish();
    }
  }

  private static TableLoad fill(
      TableLoad load, QueryPlan plan, Consumer<Batch> keeper, CommandContext context) {
    try (QueryRun source = QueryRun.start(plan, context)) {
      Consumer<Batch> writer = load::add;
      source.forEach(writer.andThen(keeper));
    }
    return load;
  }
}
