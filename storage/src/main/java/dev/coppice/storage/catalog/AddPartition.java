package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** Adds an empty partition above the highest. No other partition loses keys. */
public record AddPartition(String table, Partition partition) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    if (!target.isPartitioned()) {
      throw new CoppiceException(
          ErrorCode.NOT_PARTITIONED,
          "table %s is not partitioned, so partition %s cannot be added; create the table with PARTITION BY"
              .formatted(table, partition.name()));
    }
    List<Partition> partitions = new ArrayList<>(target.partitions());
    if (partitions.stream().anyMatch(other -> other.name().equals(partition.name()))) {
      throw new CoppiceException(
          ErrorCode.DUPLICATE_PARTITION,
          "table %s already has a partition %s; choose another name"
              .formatted(table, partition.name()));
    }
    Partition highest = partitions.get(partitions.size() - 1);
    if (!partition.liesAbove(highest)) {
      throw new CoppiceException(
          ErrorCode.BOUND_NOT_HIGHEST,
          "the bound of partition %s, %s, is not above that of partition %s, %s; a partition can only be added above the highest of table %s"
              .formatted(
                  partition.name(),
                  partition.boundAsSql(),
                  highest.name(),
                  highest.boundAsSql(),
                  table));
    }
    partitions.add(partition);
    return snapshot.with(target.withPartitions(partitions));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race.over(table, seen, newest).requireSameBounds();
  }
}
