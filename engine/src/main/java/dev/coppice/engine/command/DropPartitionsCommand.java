package dev.coppice.engine.command;

import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Change;

/** ALTER TABLE DROP PARTITION. */
final class DropPartitionsCommand {
  private DropPartitionsCommand() {}

  static void run(Statement.DropPartitions drop, Context context) {
    for (String partition : drop.partitions()) {
      context.transaction().apply(Change.dropPartition(drop.table(), partition));
    }
  }
}
