package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.Partitioner;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares a table as a transaction saw it with the newest one, and throws if they conflict. */
record ConflictCheck(Table seen, Table newest) {
  /** Demands that the table still exists, and is not another of the same name. */
  static ConflictCheck over(String table, Snapshot seen, Snapshot newest) {
    Table before = seen.table(table);
    return newest
        .findTable(table)
        .filter(now -> now.id() == before.id())
        .map(now -> new ConflictCheck(before, now))
        .orElseThrow(() -> lost("dropped or renamed table " + table));
  }

  static void requireFreeName(String name, Snapshot newest) {
    Optional<String> kind = newest.kindOf(name);
    if (kind.isPresent()) {
      throw lost("created a " + kind.get() + " " + name);
    }
    if (!newest.schemas().contains(QualifiedNames.schemaOf(name))) {
      throw lost("dropped schema " + QualifiedNames.schemaOf(name));
    }
  }

  static void requireSameView(String name, Snapshot seen, Snapshot newest) {
    if (!seen.findView(name).equals(newest.findView(name))) {
      throw lost("dropped or replaced view " + name);
    }
  }

  static void requireSameMaterializedView(String name, Snapshot seen, Snapshot newest) {
    if (newest.materialized().findWithId(seen.materializedView(name).id()).isEmpty()) {
      throw lost("dropped materialized view " + name);
    }
  }

  /** What a change demands that drops or renames a table, or adds or drops a column. */
  static void requireUntouched(String table, Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = over(table, seen, newest);
    conflicts.requireSameDefinition();
    conflicts.requireSameRows();
    requireSameReferences(table, seen, newest);
  }

  static void requireSameReferences(String table, Snapshot seen, Snapshot newest) {
    if (!keysReferringTo(table, seen).equals(keysReferringTo(table, newest))) {
      throw lost("changed a foreign key that refers to table " + table);
    }
  }

  private static Set<List<Object>> keysReferringTo(String table, Snapshot snapshot) {
    return snapshot.referencesTo(table).stream()
        .map(reference -> List.<Object>of(reference.child().id(), reference.key()))
        .collect(Collectors.toSet());
  }

  /** What a change of rows demands. See {@link TableDefinition#version}. */
  void requireSameColumns() {
    if (seen.definitionVersion() != newest.definitionVersion()) {
      throw redefined();
    }
  }

  void requireSameDefinition() {
    requireSameColumns();
    if (!seen.columns().equals(newest.columns())
        || !seen.constraints().equals(newest.constraints())
        || !seen.indexes().equals(newest.indexes())
        || !Objects.equals(seen.comment(), newest.comment())) {
      throw redefined();
    }
  }

  CoppiceException redefined() {
    return lost("changed the definition of table " + seen.name());
  }

  void requireSameBounds() {
    if (!Objects.equals(seen.partitioning(), newest.partitioning())
        || !bounds(seen).equals(bounds(newest))) {
      throw lost("added or dropped a partition of table " + seen.name());
    }
  }

  void requireSameRows() {
    if (!dataVersions(seen).equals(dataVersions(newest))) {
      throw lost("changed the rows of table " + seen.name());
    }
  }

  void requireSameRows(Partition partition) {
    if (survivorOf(partition)
        .filter(
            now ->
                now.dataVersion() == partition.dataVersion() && now.name().equals(partition.name()))
        .isEmpty()) {
      throw lost("changed the rows of " + describe(partition));
    }
  }

  /** What a change demands that names the leaf's files, those of its indexes among them. */
  void requireSameFiles(Partition partition) {
    requireSameRows(partition);
    if (!filesOf(partition.segments()).equals(filesOf(SegmentLayouts.of(newest, partition.id())))) {
      throw lost("built an index of " + describe(partition));
    }
  }

  private static List<DataFile> filesOf(List<Segment> segments) {
    return segments.stream().flatMap(Segment::files).toList();
  }

  void requirePartitions(Set<Long> ids) {
    for (long id : ids) {
      Partition partition = seen.partitionWithId(id);
      if (survivorOf(partition).isEmpty()) {
        throw lost("dropped, truncated or exchanged " + describe(partition));
      }
    }
  }

  /**
   * The leaf as it is now, if it still takes all its keys. Its id alone does not prove that: an
   * interval slot that inherited a range, was dropped and is made again has its first id.
   */
  private Optional<Partition> survivorOf(Partition partition) {
    int now = newest.positionOfId(partition.id());
    return now != Partitioner.NONE
            && newest.map().covers(now, seen.map(), seen.positionOfId(partition.id()))
        ? Optional.of(newest.partitions().get(now))
        : Optional.empty();
  }

  String describe(Partition partition) {
    return (seen.isPartitioned() ? "partition " + partition.name() + " of " : "")
        + "table "
        + seen.name();
  }

  /** Leaves out the partitions that inserts have made since. */
  private List<List<PartitionHeader>> bounds(Table table) {
    boolean automatic = seen.map().partitioner().scheme().automatic();
    return table.partitions().stream()
        .filter(
            leaf ->
                seen.map().has(leaf.header().name())
                    || !(automatic || leaf.header().bound() instanceof PartitionBound.Slot))
        .map(leaf -> List.of(leaf.header(), leaf.ownHeader()))
        .toList();
  }

  /** Leaves out empty partitions, because adding or dropping one changes no rows. */
  private static Map<Long, Long> dataVersions(Table table) {
    return table.partitions().stream()
        .filter(partition -> !partition.segments().isEmpty())
        .collect(Collectors.toMap(Partition::id, Partition::dataVersion));
  }

  static CoppiceException lost(String action) {
    return new CoppiceException(
        ErrorCode.CONFLICT,
        "another transaction "
            + action
            + " after this one began; the two conflict, so nothing was committed; try again");
  }
}
