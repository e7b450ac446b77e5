package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionRules;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Creates, drops, renames, empties or clusters a table. */
public sealed interface WholeTableChange extends Change {
  /** Adds a table, which has no rows, indexes or constraints. */
  record CreateTable(Table table) implements WholeTableChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      snapshot.requireFreeName(table.name());
      table.definition().requireDistinctNames();
      PartitionRules.check(table);
      return snapshot.with(table);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireFreeName(table.name(), newest);
    }
  }

  /** Removes a table with its rows and indexes. */
  record DropTable(String table) implements WholeTableChange {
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

  /** Gives a table another name. The foreign keys and clusterings that refer to it follow. */
  record RenameTable(String table, long definitionVersion, String newName)
      implements WholeTableChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table old = snapshot.table(table);
      snapshot.requireFreeName(newName);
      snapshot.materialized().requireUnneeded(table, null, "rename table " + table);
      Table renamed = old.with(old.definition().withName(newName).withVersion(definitionVersion));
      return snapshot
          .without(old)
          .with(renamed)
          .withReferencesTo(
              table, key -> key.withParent(newName, column -> column), definitionVersion)
          .withClusteringsRenamed(table, newName, column -> column);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireUntouched(table, seen, newest);
      ConflictCheck.requireFreeName(newName, newest);
    }
  }

  /** Says in what order rows are written from now on. It moves none, and holds up no writer. */
  record SetClustering(String table, Clustering clustering) implements WholeTableChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table target = snapshot.table(table);
      return snapshot.with(target.with(target.definition().withClustering(clustering)));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
      conflicts.requireSameColumns();
      if (!conflicts.seen().clustering().equals(conflicts.newest().clustering())) {
        throw conflicts.redefined();
      }
    }
  }

  /**
   * Removes all rows of a table.
   *
   * @param firstId the partitions get the ids from here on, so that a write to an old one conflicts
   */
  record TruncateTable(String table, long firstId) implements WholeTableChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table target = snapshot.table(table);
      List<Partition> emptied = new ArrayList<>();
      for (Partition partition : target.partitions()) {
        emptied.add(partition.withRows(firstId + emptied.size(), List.of()));
      }
      return snapshot.with(target.withPartitions(emptied));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
      conflicts.requireSameColumns();
      conflicts.requireSameBounds();
      conflicts.requireSameRows();
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      return before.table(table).segments().stream().flatMap(Segment::files);
    }
  }
}
