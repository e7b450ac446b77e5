package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Table;

/** DROP TABLE. The views that read it stay, and fail when they are used. */
final class DropTableCommand {
  private DropTableCommand() {}

  static void run(Definition.DropTable drop, Context context) {
    if (drop.ifExists() && context.snapshot().kindOf(drop.table()).isEmpty()) {
      return;
    }
    Table table = context.snapshot().table(drop.table());
    if (drop.cascade()) {
      new TableConstraints(table.name(), context).dropReferences();
    }
    context.transaction().apply(Change.dropTable(table.name()));
    table.columns().forEach(column -> SequenceCommands.dropIdentityOf(column, context));
  }
}
