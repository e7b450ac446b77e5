package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One table as a transaction saw it and as it is now, and what a change may demand of the two. */
record Race(Table seen, Table newest) {
  /** Demands that the table still exists, and is not another of the same name. */
  static Race over(String table, Snapshot seen, Snapshot newest) {
    Table before = seen.table(table);
    return newest
        .findTable(table)
        .filter(now -> now.id() == before.id())
        .map(now -> new Race(before, now))
        .orElseThrow(() -> lost("dropped or renamed table " + table));
  }

  static void requireFreeName(String name, Snapshot newest) {
    Optional<String> kind = newest.kindOf(name);
    if (kind.isPresent()) {
      throw lost("created a " + kind.get() + " " + name);
    }
    if (!newest.schemas().contains(Names.schemaOf(name))) {
      throw lost("dropped schema " + Names.schemaOf(name));
    }
  }

  /** What a change of the definition demands. */
  void requireUntouched() {
    requireSameDefinition();
    requireSameRows();
  }

  void requireSameDefinition() {
    if (seen.definitionVersion() != newest.definitionVersion()) {
      throw lost("changed the definition of table " + seen.name());
    }
  }

  void requireSameBounds() {
    if (!bounds(seen).equals(bounds(newest))) {
      throw lost("added or dropped a partition of table " + seen.name());
    }
  }

  void requireSameRows() {
    if (!dataVersions(seen).equals(dataVersions(newest))) {
      throw lost("changed the rows of table " + seen.name());
    }
  }

  void requireSameRows(Partition partition) {
    if (newest.partitions().stream()
        .noneMatch(
            now -> now.id() == partition.id() && now.dataVersion() == partition.dataVersion())) {
      throw lost("changed the rows of " + describe(partition));
    }
  }

  void requirePartitions(Set<Long> ids) {
    Set<Long> vanished = new HashSet<>(ids);
    newest.partitions().forEach(partition -> vanished.remove(partition.id()));
    for (Partition partition : seen.partitions()) {
      if (vanished.contains(partition.id())) {
        throw lost("dropped, truncated or exchanged " + describe(partition));
      }
    }
  }

  void requireNoRowsAdded(Predicate<Partition> watched) {
    Map<DataFile, Integer> before = liveRows(seen, watched);
    for (Partition partition : newest.partitions()) {
      if (watched.test(partition)
          && partition.segments().stream()
              .anyMatch(segment -> !before.containsKey(segment.file()))) {
        throw lost("added rows to " + describe(partition));
      }
    }
  }

  void requireNoRowsRemoved(Predicate<Partition> watched) {
    Map<DataFile, Integer> now = liveRows(newest, watched);
    for (Partition partition : seen.partitions()) {
      if (watched.test(partition)
          && partition.segments().stream()
              .anyMatch(segment -> now.getOrDefault(segment.file(), 0) < segment.liveRows())) {
        throw lost("changed or removed rows of " + describe(partition));
      }
    }
  }

  private static Map<DataFile, Integer> liveRows(Table table, Predicate<Partition> watched) {
    return table.partitions().stream()
        .filter(watched)
        .flatMap(partition -> partition.segments().stream())
        .collect(Collectors.toMap(Segment::file, Segment::liveRows));
  }

  private String describe(Partition partition) {
    return (seen.isPartitioned() ? "partition " + partition.name() + " of " : "")
        + "table "
        + seen.name();
  }

  private static List<Map.Entry<String, Optional<Object>>> bounds(Table table) {
    return table.partitions().stream()
        .map(partition -> Map.entry(partition.name(), Optional.ofNullable(partition.bound())))
        .toList();
  }

  /** Leaves out empty partitions, because adding or dropping one changes no rows. */
  private static Map<Long, Long> dataVersions(Table table) {
    return table.partitions().stream()
        .filter(partition -> !partition.segments().isEmpty())
        .collect(Collectors.toMap(Partition::id, Partition::dataVersion));
  }

  static CoppiceException lost(String deed) {
    return new CoppiceException(
        ErrorCode.CONFLICT,
        "another transaction "
            + deed
            + " after this one began, so nothing was committed; try again");
  }
}
