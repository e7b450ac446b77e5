package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Adds an index to a table.
 *
 * @param files the index files, by the name of their segment's file and then by column
 */
public record CreateIndex(
    String table, Index index, long definitionVersion, Map<String, Map<Integer, DataFile>> files)
    implements Change {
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
    return snapshot.with(target.withIndexes(indexes, definitionVersion));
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
