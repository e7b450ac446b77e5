package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives segments new index files, and takes away those of columns that have no index. Files for a
 * segment or an index that has gone meanwhile are let go, so no change of rows conflicts with it.
 *
 * @param files by the name of their segment's file and then by column
 */
public record SetIndexFiles(String table, Map<String, Map<Integer, DataFile>> files)
    implements Change {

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
    Set<DataFile> kept =
        applyTo(before).table(table).segments().stream()
            .flatMap(Segment::files)
            .collect(Collectors.toSet());
    return Stream.concat(
            before.table(table).segments().stream().flatMap(Segment::files), namedFiles())
        .filter(file -> !kept.contains(file));
  }
}
