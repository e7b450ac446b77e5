package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.stream.Stream;

/** Removes a table with its rows and indexes. */
public record DropTable(String table) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    for (ForeignKeyReference reference : snapshot.referencesTo(table)) {
      if (!reference.child().name().equals(table)) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE,
            "cannot drop table %s: foreign key %s of table %s refers to it; drop that first, or add CASCADE CONSTRAINTS"
                .formatted(table, reference.key().name(), reference.child().name()));
      }
    }
    Table dropped = snapshot.table(table);
    snapshot.materialized().requireUnneeded(table, null, "drop table " + table);
    return snapshot.without(dropped);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireUntouched(table, seen, newest);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return before.table(table).segments().stream().flatMap(Segment::files);
  }
}
