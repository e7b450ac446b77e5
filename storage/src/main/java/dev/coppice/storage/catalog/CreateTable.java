package dev.coppice.storage.catalog;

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
    Race.requireFreeName(table.name(), newest);
  }
}
