package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.table.Table;

/** DROP TABLE. The views that read it stay, and fail when they are used. */
public final class DropTableCommand {
  private DropTableCommand() {}

  public static void run(Definition.DropTable drop, CommandContext context) {
    if (drop.ifExists() && context.snapshot().kindOf(drop.table()).isEmpty()) {
      return;
    }
    Table table = context.snapshot().table(drop.table());
    if (drop.cascade()) {
      new TableConstraints(table.name(), context).dropReferences();
    }
    context.transaction().apply(new DropTable(table.name()));
    table.columns().forEach(column -> SequenceCommands.dropIdentityOf(column, context));
  }
}
