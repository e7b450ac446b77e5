package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import java.util.Set;

/**
 * Changes nothing. Only logs of format 1 have it, where it told which rows a check of keys relied
 * on.
 */
public record RequireUnchanged(String table, String against, Set<Long> partitions)
    implements Change {

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot;
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}
}
