package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Removes a partition and its rows. The next higher partition, if any, inherits its range. */
public record DropPartition(String table, String partition) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    List<Partition> partitions = new ArrayList<>(target.partitions());
    partitions.remove(target.positionOf(partition));
    if (partitions.isEmpty()) {
      throw new CoppiceException(
          ErrorCode.ONLY_PARTITION,
          "%s is the only partition of table %s; add another first, or drop the table"
              .formatted(partition, table));
    }
    return snapshot.with(target.withPartitions(partitions));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race race = Race.over(table, seen, newest);
    race.requireSameDefinition();
    race.requireSameBounds();
    race.requireSameRows(race.seen().partition(partition));
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return before.table(table).partition(partition).segments().stream().flatMap(Segment::files);
  }
}
