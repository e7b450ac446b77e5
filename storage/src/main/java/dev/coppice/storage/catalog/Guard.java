package dev.coppice.storage.catalog;

import java.util.Set;

/**
 * Changes nothing, but makes the commit conflict if others have meanwhile done what would void a
 * check of keys: added a row that may be a twin or a child, or removed one that may be a parent.
 *
 * @param partitions ids; empty for the whole table
 */
public record Guard(String table, Against against, Set<Long> partitions) implements Change {
  /** What others must not have done. An UPDATE does both. */
  public enum Against {
    ADDED_ROWS,
    REMOVED_ROWS
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot;
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race race = Race.over(table, seen, newest);
    race.requirePartitions(partitions);
    if (against == Against.ADDED_ROWS) {
      race.requireNoRowsAdded(partitions);
    } else {
      race.requireNoRowsRemoved(partitions);
    }
  }
}
