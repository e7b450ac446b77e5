package dev.coppice.engine.command;

import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Change;

/** DROP INDEX. */
final class DropIndexCommand {
  private DropIndexCommand() {}

  static void run(Statement.DropIndex drop, Context context) {
    if (!drop.ifExists() || context.snapshot().findTableWithIndex(drop.index()).isPresent()) {
      context.transaction().apply(Change.dropIndex(drop.index()));
    }
  }
}
