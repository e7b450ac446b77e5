package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;

/** Gives a table another name. The foreign keys that refer to it follow. */
public record RenameTable(String table, long definitionVersion, String newName) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table old = snapshot.table(table);
    snapshot.requireFreeName(newName);
    snapshot.materialized().requireUnneeded(table, null, "rename table " + table);
    Table renamed =
        new Table(
            old.id(),
            newName,
            definitionVersion,
            old.columns(),
            old.partitioning(),
            old.partitions(),
            old.indexes(),
            old.constraints(),
            old.comment(),
            old.preferences());
    return snapshot
        .without(old)
        .with(renamed)
        .withReferencesTo(
            table, key -> key.withParent(newName, column -> column), definitionVersion);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireUntouched(table, seen, newest);
    ConflictCheck.requireFreeName(newName, newest);
  }
}
