package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Table;

/** DROP INDEX. A unique index takes its unique key with it, but leaves a primary key. */
final class DropIndexCommand {
  private DropIndexCommand() {}

  static void run(Definition.DropIndex drop, Context context) {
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
