package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.RandomIds;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the definitions of a table's columns, its constraints and its comment. The columns keep
 * their number and order, and the caller has checked that the rows fit.
 */
public record RedefineTable(
    String table,
    long definitionVersion,
    List<Column> columns,
    List<Constraint> constraints,
    @Nullable String comment)
    implements Change {
  /** Keeps the definition version unless writers must know of the change. */
  static RedefineTable of(Table current, Table next) {
    return new RedefineTable(
        next.name(),
        shapeOf(current).equals(shapeOf(next)) ? current.definitionVersion() : RandomIds.next(),
        next.columns(),
        next.constraints(),
        next.comment());
  }

  private static List<Column> shapeOf(Table table) {
    return table.columns().stream()
        .map(column -> column.withNullable(true).withDefault(null).withComment(null))
        .toList();
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    Table next = redefined(target);
    next.definition().requireDistinctNames();
    Map<String, String> names = new HashMap<>();
    for (int at = 0; at < columns.size(); at++) {
      Column old = target.columns().get(at);
      names.put(old.name(), columns.get(at).name());
      if (!old.name().equals(columns.get(at).name())
          || !old.type().equals(columns.get(at).type())) {
        snapshot
            .materialized()
            .requireUnneeded(
                table,
                old.name(),
                "change the name or type of column %s of table %s".formatted(old.name(), table));
      }
    }
    return snapshot
        .with(next)
        .withClusteringsRenamed(table, table, name -> names.getOrDefault(name, name));
  }

  private Table redefined(Table target) {
    // Only a table without rows can take types that its old histograms do not suit.
    boolean retyped =
        target.segments().isEmpty() && !typesOf(columns).equals(typesOf(target.columns()));
    return (retyped ? target.withEachGathered(gathered -> null) : target)
        .with(
            target
                .definition()
                .withColumns(columns)
                .withConstraints(constraints)
                .withComment(comment)
                .withVersion(definitionVersion));
  }

  private static List<DataType> typesOf(List<Column> columns) {
    return columns.stream().map(Column::type).toList();
  }

  private List<Constraint.ForeignKey> newForeignKeys(Table target) {
    return redefined(target).foreignKeys().stream()
        .filter(key -> !target.constraints().contains(key))
        .toList();
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameDefinition();
    ConflictCheck.requireSameReferences(table, seen, newest);
    if (!typesOf(columns).equals(typesOf(conflicts.seen().columns()))) {
      conflicts.requireSameRows();
    }
    for (Constraint.ForeignKey key : newForeignKeys(conflicts.seen())) {
      ConflictCheck parent = ConflictCheck.over(key.parent(), seen, newest);
      parent.requireSameColumns();
      if (parent.seen().keyFor(key).isPresent() && parent.newest().keyFor(key).isEmpty()) {
        throw parent.redefined();
      }
    }
  }
}
