package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a column to a table or drops one. Neither rewrites a file. */
public sealed interface ColumnChange extends Change {
  /**
   * Adds a last column, in which the rows that there are hold one value. No file is written.
   *
   * @param statistics those of a single row with the value
   */
  record AddColumn(
      String table,
      long definitionVersion,
      Column column,
      @Nullable Object value,
      ZoneMap statistics)
      implements ColumnChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table target = snapshot.table(table);
      TableDefinition next =
          target
              .definition()
              .withColumns(Stream.concat(target.columns().stream(), Stream.of(column)).toList());
      next.requireDistinctNames();
      return snapshot.with(
          target.with(next.withVersion(definitionVersion)).withEachSegment(this::extended));
    }

    private Segment extended(Segment segment) {
      ZoneMap ofAllRows =
          new ZoneMap(
              statistics.range(),
              value == null ? segment.rowCount() : 0,
              statistics.scale(),
              statistics.distinct());
      SegmentColumn added =
          new SegmentColumn(ofAllRows, new SegmentColumn.Constant(column.type(), value));
      return segment.withColumns(
          Stream.concat(segment.columns().stream(), Stream.of(added)).toList());
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireUntouched(table, seen, newest);
    }
  }

  /**
   * Removes a column that no index, constraint, clustering or partition key uses. Its values stay
   * in the files, where nothing leads to them any more, unless they have a file to themselves.
   */
  record DropColumn(String table, long definitionVersion, int position) implements ColumnChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table old = snapshot.table(table);
      requireUnused(old);
      String column = old.columns().get(position).name();
      for (Table owner : snapshot.tables().values()) {
        if (owner.clustering().stream()
            .anyMatch(each -> each.columnsOf(table, owner.name()).contains(column))) {
          throw refusal(
              old,
              "table %s is clustered by it; drop or modify that clustering first"
                  .formatted(owner.name()));
        }
      }
      snapshot
          .materialized()
          .requireUnneeded(table, column, "drop column %s of table %s".formatted(column, table));
      TableDefinition next =
          old.definition()
              .withVersion(definitionVersion)
              .withColumns(without(old.columns()))
              .withPartitioning(
                  old.partitioning() == null ? null : old.partitioning().renumbered(this::shifted))
              .withIndexes(
                  old.indexes().stream().map(index -> index.renumbered(this::shifted)).toList())
              .withConstraints(
                  old.constraints().stream().map(each -> each.renumbered(this::shifted)).toList());
      return snapshot
          .with(
              old.with(next)
                  .withEachSegment(segment -> segment.withColumns(without(segment.columns())))
                  .withEachGathered(gathered -> gathered.withoutColumn(position)))
          .withReferencesTo(table, key -> key.withParent(table, this::shifted), definitionVersion);
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      return SegmentLayouts.filesLeftOut(
          before.table(table).segments().stream().flatMap(Segment::files),
          applyTo(before).table(table).segments());
    }

    private void requireUnused(Table target) {
      if (target.columns().size() == 1) {
        throw refusal(target, "it is the only one; drop the table");
      }
      if (target.partitionColumns().contains(position)) {
        throw refusal(
            target, "it is the partition key; copy the other columns with CREATE TABLE AS");
      }
      Optional<Index> index = target.indexOn(position);
      if (index.isPresent()) {
        throw refusal(target, "index %s has it; drop that first".formatted(index.get().name()));
      }
      for (Constraint constraint : target.constraints()) {
        if (constraint.columns().contains(position)) {
          throw refusal(
              target,
              "constraint %s has it; drop that first, or add CASCADE CONSTRAINTS"
                  .formatted(constraint.name()));
        }
      }
    }

    private CoppiceException refusal(Table target, String reason) {
      return new CoppiceException(
          ErrorCode.OBJECT_IN_USE,
          "cannot drop column %s of table %s: %s"
              .formatted(target.columns().get(position).name(), table, reason));
    }

    private int shifted(int column) {
      return column > position ? column - 1 : column;
    }

    private <T> List<T> without(List<T> columns) {
      List<T> rest = new ArrayList<>(columns);
      rest.remove(position);
      return List.copyOf(rest);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireUntouched(table, seen, newest);
    }
  }
}
