package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes all rows of a table.
 *
 * @param firstId the partitions get the ids from here on, so that a write to an old one conflicts
 */
public record TruncateTable(String table, long firstId) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    List<Partition> emptied = new ArrayList<>();
    for (Partition partition : target.partitions()) {
      emptied.add(partition.withRows(firstId + emptied.size(), List.of()));
    }
    return snapshot.with(target.withPartitions(emptied));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameColumns();
    conflicts.requireSameBounds();
    conflicts.requireSameRows();
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return before.table(table).segments().stream().flatMap(Segment::files);
  }
}
