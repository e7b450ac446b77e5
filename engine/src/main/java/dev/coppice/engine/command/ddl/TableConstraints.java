package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.ConstraintDefinition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Adds, switches and drops the constraints of one table. It sees to it that the rows obey every
 * enforced constraint, and that every foreign key has a key to refer to.
 */
record TableConstraints(String name, CommandContext context) {

  private Table table() {
    return context.table(name);
  }

  /** Foreign keys come last, as one may refer to a key among the others. */
  void add(List<ConstraintDefinition> definitions) {
    definitions.stream()
        .sorted(
            Comparator.comparing(each -> each.rule() instanceof ConstraintDefinition.ForeignKey))
        .forEachOrdered(each -> add(new ConstraintBinder(table(), each, context).bind()));
  }

  /** A dump creates a unique index, and then a key of the same name, which takes over from it. */
  private void add(Constraint constraint) {
    Optional<Constraint.Key> ofIndex =
        table().indexes().stream()
            .flatMap(index -> table().keyOf(index).stream())
            .filter(
                key ->
                    constraint instanceof Constraint.Key
                        && !key.primary()
                        && key.name().equals(constraint.name())
                        && key.isOn(constraint.columns()))
            .findFirst();
    List<Constraint> all = new ArrayList<>(table().constraints());
    ofIndex.ifPresent(all::remove);
    all.add(constraint);
    install(constraint, all, false);
  }

  void change(Alteration.SwitchConstraint change) {
    Constraint constraint =
        find(change.constraint()).orElseThrow(() -> missing(change.constraint()));
    if (change.enforced() != null) {
      setEnforced(constraint, change.enforced(), change.cascade());
    }
  }

  void setEnforced(Constraint constraint, boolean enforced, boolean cascade) {
    if (constraint.enforced() != enforced) {
      List<Constraint> all = new ArrayList<>(table().constraints());
      Constraint next = constraint.withEnforced(enforced);
      all.set(all.indexOf(constraint), next);
      install(next, all, cascade);
    }
  }

  /** Makes these the table's constraints, of which one is new or has changed. */
  private void install(Constraint changed, List<Constraint> all, boolean cascade) {
    Table next = table().withConstraints(all);
    if (changed instanceof Constraint.Key key && key.primary() && key.enforced()) {
      for (int position : key.columns()) {
        TableColumns.requireNoNulls(next, position, context);
        next = TableColumns.with(next, position, next.columns().get(position).withNullable(false));
      }
    }
    context.apply(Change.redefine(table(), next));
    if (changed instanceof Constraint.ForeignKey key) {
      requireKeyFor(key);
    }
    unsupported(cascade)
        .forEach(lost -> new TableConstraints(lost.child().name(), context).disable(lost.key()));
    if (changed.enforced() && !next.segments().isEmpty()) {
      new ConstraintEnforcer(context).validate(table(), changed);
    }
  }

  private void disable(Constraint.ForeignKey key) {
    List<Constraint> all = new ArrayList<>(table().constraints());
    all.set(all.indexOf(key), key.withEnforced(false));
    context.apply(Change.redefine(table(), table().withConstraints(all)));
  }

  /** A column's type can change what a condition makes of it. */
  void revalidateChecksOn(int column) {
    for (Constraint.Check check : table().checks()) {
      if (check.columns().contains(column)) {
        context.planner().checkOf(table(), check.condition(), context.snapshot());
        if (check.enforced()) {
          new ConstraintEnforcer(context).validate(table(), check);
        }
      }
    }
  }

  void drop(Alteration.DropConstraint drop) {
    Optional<Constraint> found = find(drop.constraint());
    if (found.isPresent()) {
      drop(found.get()::equals, drop.cascade());
    } else if (!drop.ifExists()) {
      throw missing(drop.constraint());
    }
  }

  void drop(Predicate<Constraint> unwanted, boolean cascade) {
    remove(unwanted);
    unsupported(cascade).forEach(this::dropReference);
  }

  /** Drops the foreign keys by which other tables refer to this one. */
  void dropReferences() {
    for (ForeignKeyReference reference : context.snapshot().referencesTo(name)) {
      if (!reference.child().name().equals(name)) {
        dropReference(reference);
      }
    }
  }

  private void dropReference(ForeignKeyReference reference) {
    new TableConstraints(reference.child().name(), context).remove(reference.key()::equals);
  }

  private void remove(Predicate<Constraint> unwanted) {
    List<Constraint> rest = new ArrayList<>(table().constraints());
    if (rest.removeIf(unwanted)) {
      context.apply(Change.redefine(table(), table().withConstraints(rest)));
    }
  }

  /** The foreign keys that have lost their key in this table, which only a cascade allows. */
  private List<ForeignKeyReference> unsupported(boolean cascade) {
    List<ForeignKeyReference> lost =
        context.snapshot().referencesTo(name).stream()
            .filter(reference -> table().keyFor(reference.key()).isEmpty())
            .toList();
    if (!lost.isEmpty() && !cascade) {
      ForeignKeyReference first = lost.get(0);
      throw new CoppiceException(
          ErrorCode.OBJECT_IN_USE,
          "foreign key %s of table %s needs the key on (%s) of table %s; drop or disable that first, or add CASCADE"
              .formatted(
                  first.key().name(),
                  first.child().name(),
                  String.join(", ", table().columnNames(first.key().parentColumns())),
                  name));
    }
    return lost;
  }

  private void requireKeyFor(Constraint.ForeignKey key) {
    Table parent = context.table(key.parent());
    if (parent.keyFor(key).isEmpty()) {
      throw new CoppiceException(
          ErrorCode.NO_MATCHING_KEY,
          "table %s has no %sprimary or unique key on (%s) for foreign key %s to refer to; give it one first"
              .formatted(
                  parent.name(),
                  key.enforced() ? "enabled " : "",
                  String.join(", ", parent.columnNames(key.parentColumns())),
                  key.name()));
    }
  }

  private Optional<Constraint> find(Alteration.ConstraintName wanted) {
    Table table = table();
    List<Integer> columns = ColumnNames.positionsIn(table, wanted.columns());
    return table.constraints().stream()
        .filter(
            constraint ->
                wanted.name() != null
                    ? constraint.name().equals(wanted.name())
                    : constraint instanceof Constraint.Key key
                        && (key.primary() ? columns.isEmpty() : key.isOn(columns)))
        .findFirst();
  }

  private CoppiceException missing(Alteration.ConstraintName wanted) {
    String key =
        wanted.columns().isEmpty()
            ? "primary key"
            : "unique key on (" + String.join(", ", wanted.columns()) + ")";
    return new CoppiceException(
        ErrorCode.NO_SUCH_CONSTRAINT,
        "table %s has no %s; USER_CONSTRAINTS lists those it has"
            .formatted(name, wanted.name() == null ? key : "constraint " + wanted.name()));
  }
}
