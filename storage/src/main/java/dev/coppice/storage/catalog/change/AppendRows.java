package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds rows to a table. Appends never conflict with each other.
 *
 * @param segments by the id of their partition
 */
public record AppendRows(String table, Map<Long, List<Segment>> segments) implements Change {
  public AppendRows {
    segments =
        segments.entrySet().stream()
            .filter(entry -> !entry.getValue().isEmpty())
            .collect(
                Collectors.toUnmodifiableMap(
                    Map.Entry::getKey, entry -> List.copyOf(entry.getValue())));
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    Map<Integer, Partition> grown = new HashMap<>();
    segments.forEach(
        (id, added) -> {
          int position = target.positionOfId(id);
          if (position == Partitioner.NONE) {
            throw new IllegalArgumentException(
                "rows for a partition that table " + table + " lacks");
          }
          Partition partition = target.partitions().get(position);
          List<Segment> all = new ArrayList<>(partition.segments());
          all.addAll(added);
          grown.put(position, partition.withRows(id, all));
        });
    return snapshot.with(target.replacing(grown));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameColumns();
    conflicts.requirePartitions(segments.keySet());
  }

  @Override
  public Stream<DataFile> namedFiles() {
    return segments.values().stream().flatMap(List::stream).flatMap(Segment::files);
  }
}
