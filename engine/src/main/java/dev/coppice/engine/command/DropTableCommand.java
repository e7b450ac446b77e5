package dev.coppice.engine.command;

import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Change;

/** DROP TABLE. */
final class DropTableCommand {
  private DropTableCommand() {}

  static void run(Statement.DropTable drop, Context context) {
    if (!drop.ifExists() || context.snapshot().findTable(drop.table()).isPresent()) {
      context.transaction().apply(Change.dropTable(drop.table()));
    }
  }
}
