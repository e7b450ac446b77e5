package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Table;

/** DROP INDEX. A unique index takes its unique key with it, but leaves a primary key. */
public final class DropIndexCommand {
  private DropIndexCommand() {}

  public static void run(Definition.DropIndex drop, CommandContext context) {
    if (drop.ifExists() && context.snapshot().findTableWithIndex(drop.index()).isEmpty()) {
      return;
    }
    Table table = context.snapshot().tableWithIndex(drop.index());
    context.transaction().apply(Change.dropIndex(table, drop.index()));
    table.indexes().stream()
        .filter(index -> index.name().equals(drop.index()))
        .flatMap(index -> table.keyOf(index).stream())
        .filter(key -> !key.primary())
        .forEach(key -> new TableConstraints(table.name(), context).drop(key::equals, false));
  }
}
