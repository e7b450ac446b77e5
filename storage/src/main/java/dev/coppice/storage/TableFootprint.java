package dev.coppice.storage;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import java.util.HashSet;
import java.util.Set;

/** The ids of the tables that a transaction must lock to commit. */
final class TableFootprint {
  private final Set<Long> changed = new HashSet<>();

  TableFootprint(Snapshot before, Snapshot after) {
    addThoseOf(before, after);
    addThoseOf(after, before);
  }

  @SuppressWarnings("ReferenceEquality") // Snapshots share what is unchanged.
  private void addThoseOf(Snapshot one, Snapshot other) {
    for (Table table : one.tables().values()) {
      if (other.tables().get(table.name()) != table) {
        changed.add(table.id());
      }
    }
  }

  /** Those that it creates, changes or drops. */
  Set<Long> changed() {
    return changed;
  }

  /** The same, and their parents and children by enforced foreign keys. */
  Set<Long> relatedIn(Snapshot snapshot) {
    Set<Long> related = new HashSet<>(changed);
    for (Table child : snapshot.tables().values()) {
      for (Constraint.ForeignKey key : child.foreignKeys()) {
        long parent = snapshot.table(key.parent()).id();
        if (key.enforced() && (changed.contains(child.id()) || changed.contains(parent))) {
          related.add(child.id());
          related.add(parent);
        }
      }
    }
    return related;
  }
}
