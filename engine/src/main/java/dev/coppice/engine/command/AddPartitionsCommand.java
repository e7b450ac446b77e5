package dev.coppice.engine.command;

import dev.coppice.planner.statement.PartitionDefinition;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Table;

/** ALTER TABLE ADD PARTITION. */
final class AddPartitionsCommand {
  private AddPartitionsCommand() {}

  static void run(Statement.AddPartitions add, Context context) {
    Table table = context.snapshot().table(add.table());
    for (PartitionDefinition partition : add.partitions()) {
      // A plain table has no key to give the bound a type, and the change refuses it.
      Object bound =
          table.isPartitioned()
              ? context
                  .planner()
                  .boundOf(partition, table.columns().get(table.partitionKey().getAsInt()).type())
              : null;
      context.transaction().apply(Change.addPartition(table.name(), partition.name(), bound));
    }
  }
}
