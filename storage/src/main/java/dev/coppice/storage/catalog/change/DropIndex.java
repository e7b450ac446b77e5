package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import java.util.stream.Stream;

/** Removes an index, and the files of those of its columns that no other index covers. */
public record DropIndex(String index, long definitionVersion) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table table = withoutIndex(snapshot);
    return snapshot.with(table.withEachSegment(segment -> trimmed(segment, table)));
  }

  private Table withoutIndex(Snapshot snapshot) {
    Table table = snapshot.tableWithIndex(index);
    return table.withIndexes(
        table.indexes().stream().filter(other -> !other.name().equals(index)).toList(),
        definitionVersion);
  }

  private static Segment trimmed(Segment segment, Table table) {
    return segment.withIndexFiles(
        column -> table.indexOn(column).map(covering -> segment.column(column).indexFile()));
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
    return table.segments().stream()
        .flatMap(segment -> segment.filesMissingFrom(trimmed(segment, table)));
  }
}
