package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Table;
import java.util.Optional;

/** DROP INDEX. A unique index takes its unique key with it, but leaves a primary key. */
final class DropIndexCommand {
  private DropIndexCommand() {}

  static void run(Definition.DropIndex drop, Context context) {
    Optional<Table> holder = context.snapshot().findTableWithIndex(drop.index());
    if (drop.ifExists() && holder.isEmpty()) {
      return;
    }
    context.transaction().apply(Change.dropIndex(drop.index()));
    Table table = holder.orElseThrow();
    table.indexes().stream()
        .filter(index -> index.name().equals(drop.index()))
        .flatMap(index -> table.keyOf(index).stream())
        .filter(key -> !key.primary())
        .forEach(key -> new TableConstraints(table.name(), context).drop(key::equals, false));
  }
}
