package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.ColumnChange.AddColumn;
import dev.coppice.storage.catalog.change.ColumnChange.DropColumn;
import dev.coppice.storage.catalog.change.IndexChange.CreateIndex;
import dev.coppice.storage.catalog.change.IndexChange.DropIndex;
import dev.coppice.storage.catalog.change.IndexChange.SetIndexFiles;
import dev.coppice.storage.catalog.change.WholeTableChange.CreateTable;
import dev.coppice.storage.catalog.change.WholeTableChange.RenameTable;
import dev.coppice.storage.catalog.change.WholeTableChange.TruncateTable;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.RandomIds;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * One step of a transaction, as a function from one snapshot to the next. The log stores changes,
 * so applying one must give the same result in every process: the static methods here draw the
 * random ids beforehand.
 */
public sealed interface Change
    permits WholeTableChange,
        ColumnChange,
        RedefineTable,
        IndexChange,
        AppendRows,
        DeleteRows,
        UpdateColumns,
        SegmentChange,
        AddPartition,
        DropPartition,
        MakePartitions,
        ExchangePartition,
        ReplacePartitions,
        SetInterval,
        StatisticsChange,
        SchemaChange,
        SequenceChange,
        ViewChange,
        MaterializedViewChange,
        RequireUnchanged {
  /** The snapshot after this change, at the same version. It shares all that stays the same. */
  Snapshot applyTo(Snapshot snapshot);

  /**
   * Throws if other transactions have committed something that this change must not pass over.
   *
   * @param seen the snapshot that the change was made for
   * @param newest the snapshot that it is about to be applied to
   */
  void checkConflicts(Snapshot seen, Snapshot newest);

  /** The partitions that the change is only right for while they have the very same segments. */
  default Stream<Partition> buildsOn(Snapshot seen) {
    return Stream.empty();
  }

  /** The files that the change carries. */
  default Stream<DataFile> namedFiles() {
    return Stream.empty();
  }

  /** The files of this snapshot that the next one no longer needs. */
  default Stream<DataFile> releasedFiles(Snapshot before) {
    return Stream.empty();
  }

  /** Creates a table that is not partitioned. */
  static Change createTable(String name, List<Column> columns) {
    return createTable(
        name, columns, null, List.of(Partition.empty(name, PartitionBound.MAXVALUE)));
  }

  /**
   * Creates a table.
   *
   * @param partitioning null for a plain table
   * @param partitions from {@link Partition#empty}, with bounds of the key's type
   */
  static Change createTable(
      String name,
      List<Column> columns,
      @Nullable Partitioning partitioning,
      List<Partition> partitions) {
    return new CreateTable(
        new Table(
            TableDefinition.of(RandomIds.next(), name, columns)
                .withVersion(RandomIds.next())
                .withPartitioning(partitioning),
            partitions));
  }

  /**
   * Creates an index. Applying it with no segments checks the definition before any file is built.
   *
   * @param indexed the table's segments, with files for the index's columns where they need them
   */
  static Change createIndex(Table table, Index index, List<Segment> indexed) {
    return new CreateIndex(
        table.name(), index, table.definitionVersion(), SetIndexFiles.of(table, indexed).files());
  }

  static Change dropIndex(Table table, String name) {
    return new DropIndex(name, table.definitionVersion());
  }

  /** Adds a partition after all others: itself, or its subpartitions. */
  static AddPartition addPartition(String table, List<Partition> leaves) {
    return new AddPartition(table, null, leaves, RandomIds.next());
  }

  /** Adds a subpartition after the others of its partition. */
  static AddPartition addSubpartition(String table, Partition leaf) {
    return new AddPartition(table, leaf.header().name(), List.of(leaf), RandomIds.next());
  }

  /** Makes those of some interval slots or automatic list partitions that the table lacks. */
  static Change makePartitions(String table, List<PartitionBound> bounds) {
    return new MakePartitions(table, bounds, RandomIds.next() >>> 1);
  }

  /**
   * Deletes rows. The bitmaps must not change afterwards.
   *
   * @param rows the rows to delete, by their segment's place in {@link Table#segments}
   */
  static Change deleteRows(Table table, Map<Integer, ? extends ImmutableRoaringBitmap> rows) {
    Map<Long, Map<String, ImmutableRoaringBitmap>> byPartition = new HashMap<>();
    rows.forEach(
        (place, gone) -> {
          if (!gone.isEmpty()) {
            byPartition
                .computeIfAbsent(table.holderOf(place).id(), id -> new HashMap<>())
                .put(table.segments().get(place).file().name(), gone);
          }
        });
    return new DeleteRows(table.name(), byPartition);
  }

  static Change truncate(String table) {
    return new TruncateTable(table, RandomIds.next());
  }

  /** Gives a table the columns, the constraints and the comment of another state of it. */
  static Change redefine(Table current, Table next) {
    return RedefineTable.of(current, next);
  }

  /**
   * Adds a column that holds one value in all the rows that there are.
   *
   * @param statistics those of a single row with the value
   */
  static Change addColumn(String table, Column column, @Nullable Object value, ZoneMap statistics) {
    return new AddColumn(table, RandomIds.next(), column, value, statistics);
  }

  static Change dropColumn(String table, int position) {
    return new DropColumn(table, RandomIds.next(), position);
  }

  static Change renameTable(String table, String newName) {
    return new RenameTable(table, RandomIds.next(), newName);
  }
}
