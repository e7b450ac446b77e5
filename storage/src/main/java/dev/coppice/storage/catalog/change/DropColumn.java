package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Removes a column that no index, constraint or partition key uses. Its values stay in the files,
 * where nothing leads to them any more.
 */
public record DropColumn(String table, long definitionVersion, int position) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table old = snapshot.table(table);
    requireUnused(old);
    String column = old.columns().get(position).name();
    snapshot
        .materialized()
        .requireUnneeded(table, column, "drop column %s of table %s".formatted(column, table));
    Table next =
        new Table(
            old.id(),
            table,
            definitionVersion,
            without(old.columns()),
            old.partitioning() == null ? null : old.partitioning().renumbered(this::shifted),
            old.partitions(),
            old.indexes().stream()
                .map(
                    index ->
                        new Index(
                            index.name(), index.columns().stream().map(this::shifted).toList()))
                .toList(),
            old.constraints().stream()
                .map(constraint -> constraint.renumbered(this::shifted))
                .toList(),
            old.comment(),
            old.preferences());
    return snapshot
        .with(
            next.withEachSegment(segment -> segment.withColumns(without(segment.columns())))
                .withEachGathered(gathered -> gathered.withoutColumn(position)))
        .withReferencesTo(table, key -> key.withParent(table, this::shifted), definitionVersion);
  }

  private void requireUnused(Table target) {
    if (target.columns().size() == 1) {
      throw refusal(target, "it is the only one; drop the table");
    }
    if (target.partitionColumns().contains(position)) {
      throw refusal(target, "it is the partition key; copy the other columns with CREATE TABLE AS");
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
