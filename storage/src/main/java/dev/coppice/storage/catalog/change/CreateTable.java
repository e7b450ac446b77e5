package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionRules;
import dev.coppice.storage.catalog.table.Table;

/** Adds a table, which has no rows, indexes or constraints. */
public record CreateTable(Table table) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    snapshot.requireFreeName(table.name());
    table.requireDistinctNames();
    PartitionRules.check(table);
    return snapshot.with(table);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireFreeName(table.name(), newest);
  }
}
