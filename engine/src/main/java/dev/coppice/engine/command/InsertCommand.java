package dev.coppice.engine.command;

import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** INSERT: streams the rows of a query into a table. */
final class InsertCommand {
  private InsertCommand() {}

  static long run(
      Statement.Insert insert, List<Literal> binds, GeneratedKeys keys, Context context) {
    QueryPlan plan = context.plan(insert, Context.typesOf(binds));
    Table table = context.snapshot().table(insert.table());
    Consumer<Batch> keeper = keys.keeperFor(table);
    try (TableLoad load =
        new TableLoad(table, context.partitionOf(table, insert.partition()), context)) {
      return context
          .transaction()
          .files()
          .freshness()
          .verifying(() -> fill(load, plan, binds, keeper, context))
          .finish();
    }
  }

  private static TableLoad fill(
      TableLoad load,
      QueryPlan plan,
      List<Literal> binds,
      Consumer<Batch> keeper,
      Context context) {
    try (QueryRun source = QueryRun.start(plan, binds, context)) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        load.add(batch);
        keeper.accept(batch);
      }
    }
    return load;
  }
}
