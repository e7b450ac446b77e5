package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
import java.util.stream.Stream;

/** Removes a table with its rows and indexes. */
public record DropTable(String table) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot.without(snapshot.table(table));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race race = Race.over(table, seen, newest);
    race.requireSameDefinition();
    race.requireSameRows();
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return before.table(table).segments().stream().flatMap(Segment::files);
  }
}
