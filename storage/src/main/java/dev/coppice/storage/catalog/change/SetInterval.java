package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionRules;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.partition.PartitionInterval;
import org.jspecify.annotations.Nullable;

/**
 * Changes the interval of a range table, or takes it away. The slots that were made so far become
 * ordinary range partitions, and new ones are counted from the highest.
 */
public record SetInterval(String table, @Nullable PartitionInterval interval) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    Partitioning old = target.map().partitioning();
    Table next =
        new Table(
            target
                .definition()
                .withPartitioning(old.withScheme(old.scheme().withInterval(interval))),
            target.partitions().stream().map(Partition::asRange).toList());
    PartitionRules.check(next);
    return snapshot.with(next);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameColumns();
    conflicts.requireSameBounds();
  }
}
