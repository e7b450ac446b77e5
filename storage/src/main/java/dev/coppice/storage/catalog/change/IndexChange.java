package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates, rebuilds or drops the bitmap indexes of a table. */
public sealed interface IndexChange extends Change {
  /**
   * Adds an index to a table.
   *
   * @param files the index files, by the name of their segment's file and then by column
   */
  record CreateIndex(
      String table, Index index, long definitionVersion, Map<String, Map<Integer, DataFile>> files)
      implements IndexChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return filling().applyTo(declaredIn(snapshot));
    }

    private SetIndexFiles filling() {
      return new SetIndexFiles(table, files);
    }

    private Snapshot declaredIn(Snapshot snapshot) {
      Table target = snapshot.table(table);
      Optional<Table> holder = snapshot.findTableWithIndex(index.name());
      if (holder.isPresent()) {
        throw new CoppiceException(
            ErrorCode.NAME_TAKEN,
            "there is already an index %s, on table %s; drop it or choose another name"
                .formatted(index.name(), holder.get().name()));
      }
      requireNewColumnList(target);
      List<Index> indexes = Stream.concat(target.indexes().stream(), Stream.of(index)).toList();
      return snapshot.with(withIndexes(target, indexes, definitionVersion));
    }

    private void requireNewColumnList(Table target) {
      List<String> names = target.columnNames(index.columns());
      for (String name : names) {
        if (Collections.frequency(names, name) > 1) {
          throw new CoppiceException(
              ErrorCode.DUPLICATE_COLUMN,
              "index %s names column %s twice; name it once".formatted(index.name(), name));
        }
      }
      for (Index other : target.indexes()) {
        if (other.columns().equals(index.columns())) {
          throw new CoppiceException(
              ErrorCode.ALREADY_INDEXED,
              "index %s already covers (%s) of table %s; use it, or drop it first"
                  .formatted(other.name(), String.join(", ", names), table));
        }
      }
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
      conflicts.requireSameColumns();
      if (newest.findTableWithIndex(index.name()).isPresent()) {
        throw ConflictCheck.lost("created an index " + index.name());
      } else if (conflicts.newest().indexes().stream()
          .anyMatch(other -> other.columns().equals(index.columns()))) {
        throw ConflictCheck.lost("indexed the same columns of table " + table);
      }
    }

    @Override
    public Stream<DataFile> namedFiles() {
      return filling().namedFiles();
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      return filling().releasedFiles(declaredIn(before));
    }
  }

  /**
   * Gives segments new index files, and takes away those of columns that have no index. Files for a
   * segment or an index that has gone meanwhile are let go, so no change of rows conflicts with it.
   *
   * @param files by the name of their segment's file and then by column
   */
  record SetIndexFiles(String table, Map<String, Map<Integer, DataFile>> files)
      implements IndexChange {

    /** Leads to these segments' index files from those that the table has for them. */
    public static SetIndexFiles of(Table table, List<Segment> indexed) {
      Set<DataFile> known =
          table.segments().stream().flatMap(Segment::files).collect(Collectors.toSet());
      Map<String, Map<Integer, DataFile>> files = new HashMap<>();
      for (Segment segment : indexed) {
        Map<Integer, DataFile> built = new HashMap<>();
        for (int column = 0; column < segment.columns().size(); column++) {
          DataFile file = segment.column(column).indexFile();
          if (file != null && !known.contains(file)) {
            built.put(column, file);
          }
        }
        if (!built.isEmpty()) {
          files.put(segment.file().name(), built);
        }
      }
      return new SetIndexFiles(table.name(), files);
    }

    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table target = snapshot.table(table);
      Set<Integer> columns = target.indexedColumns();
      return snapshot.with(target.withEachSegment(segment -> indexed(segment, columns)));
    }

    private Segment indexed(Segment segment, Set<Integer> columns) {
      Map<Integer, DataFile> built = files.getOrDefault(segment.file().name(), Map.of());
      return segment.withIndexFiles(
          column ->
              Optional.ofNullable(built.getOrDefault(column, segment.column(column).indexFile()))
                  .filter(file -> columns.contains(column)));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.over(table, seen, newest).requireSameColumns();
    }

    @Override
    public Stream<DataFile> namedFiles() {
      return files.values().stream().flatMap(byColumn -> byColumn.values().stream());
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      List<Segment> old = before.table(table).segments();
      return SegmentLayouts.filesLeftOut(
          Stream.concat(old.stream().flatMap(Segment::files), namedFiles()),
          applyTo(before).table(table).segments());
    }
  }

  /** Removes an index, and the files of those of its columns that no other index covers. */
  record DropIndex(String index, long definitionVersion) implements IndexChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table table = withoutIndex(snapshot);
      return new SetIndexFiles(table.name(), Map.of()).applyTo(snapshot.with(table));
    }

    private Table withoutIndex(Snapshot snapshot) {
      Table table = snapshot.tableWithIndex(index);
      return withIndexes(
          table,
          table.indexes().stream().filter(other -> !other.name().equals(index)).toList(),
          definitionVersion);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck conflicts = ConflictCheck.over(seen.tableWithIndex(index).name(), seen, newest);
      conflicts.requireSameColumns();
      if (!definitionIn(conflicts.seen()).equals(definitionIn(conflicts.newest()))) {
        throw ConflictCheck.lost("dropped index " + index);
      }
    }

    private List<Index> definitionIn(Table table) {
      return table.indexes().stream().filter(each -> each.name().equals(index)).toList();
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      Table table = withoutIndex(before);
      return new SetIndexFiles(table.name(), Map.of()).releasedFiles(before.with(table));
    }
  }

  private static Table withIndexes(Table table, List<Index> indexes, long definitionVersion) {
    return table.with(table.definition().withIndexes(indexes).withVersion(definitionVersion));
  }
}
