package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sets one of a table's preferences for gathering, or with no value removes it. It conflicts with
 * nothing: the last commit wins.
 */
public record SetPreference(long tableId, String name, @Nullable String value) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot
        .findTableWithId(tableId)
        .map(table -> snapshot.with(updated(table)))
        .orElse(snapshot);
  }

  private Table updated(Table table) {
    Map<String, String> next = new HashMap<>(table.preferences());
    next.compute(name, (same, old) -> value);
    return table.withPreferences(next);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}
}
