package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds rows to a table. Appends never conflict with each other.
 *
 * @param segments by the id of their partition
 */
public record Append(String table, Map<Long, List<Segment>> segments) implements Change {
  public Append {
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
    List<Partition> partitions = new ArrayList<>(target.partitions());
    int waiting = segments.size();
    // New rows mostly belong to the highest partitions.
    for (int position = partitions.size() - 1; position >= 0 && waiting > 0; position--) {
      Partition partition = partitions.get(position);
      List<Segment> added = segments.get(partition.id());
      if (added != null) {
        List<Segment> all = new ArrayList<>(partition.segments());
        all.addAll(added);
        partitions.set(position, partition.withRows(partition.id(), all));
        waiting--;
      }
    }
    if (waiting > 0) {
      throw new IllegalArgumentException("rows for a partition that table " + table + " lacks");
    }
    return snapshot.with(target.withPartitions(partitions));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race race = Race.over(table, seen, newest);
    race.requireSameDefinition();
    race.requirePartitions(segments.keySet());
  }

  @Override
  public Stream<DataFile> namedFiles() {
    return segments.values().stream().flatMap(List::stream).flatMap(Segment::files);
  }
}
