package dev.coppice.engine.constraint;

import dev.coppice.engine.constraint.ViolationQuery.Keyed;
import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.Planner;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.segment.RowSearch;
import dev.coppice.storage.transaction.conflict.ConstraintRecheck;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Checks the constraints in one snapshot. The constraints held before the statement, so only the
 * rows that it changed can break them. What other transactions commit meanwhile is checked by a
 * {@link ConstraintRecheck}.
 */
public record ConstraintChecker(
    Snapshot snapshot, DataFiles files, Planner planner, StatementControl control) {

  /** Throws as a statement would that had broken the constraint. */
  public void check(ConstraintRecheck recheck) {
    if (recheck instanceof ConstraintRecheck.Rows rows) {
      check(rows.table(), rows.constraint(), rows.rows());
    } else if (recheck instanceof ConstraintRecheck.Children children) {
      checkChildren(children.reference(), children.lost());
    } else if (recheck instanceof ConstraintRecheck.NotNull rule) {
      Column column = rule.table().columns().get(rule.column());
      if (RowSearch.anyNull(rule.rows(), rule.column(), column.type(), files)) {
        throw new CoppiceException(
            ErrorCode.NULL_NOT_ALLOWED,
            "column %s.%s is NOT NULL, but a row has no value for it"
                .formatted(rule.table().name(), column.name()));
      }
    }
  }

  /** Throws if a change, which has been applied, broke an enforced constraint of any table. */
  public void check(RowChange change) {
    Table table = snapshot.table(change.table());
    for (Constraint constraint : table.constraints()) {
      if (constraint.enforced()) {
        check(table, constraint, change.bringing(constraint.columns()));
      }
    }
    if (change.deleted().isEmpty() && change.replaced().isEmpty()) {
      return;
    }
    for (ForeignKeyReference reference : snapshot.referencesTo(table.name())) {
      if (reference.key().enforced()) {
        checkChildren(reference, change.losing(reference.key().parentColumns()));
      }
    }
  }

  /** Throws if any of these rows of the table breaks the constraint. */
  public void check(Table table, Constraint constraint, List<Segment> rows) {
    if (rows.isEmpty()) {
      return;
    }
    if (constraint instanceof Constraint.Key key) {
      checkKey(table, key, rows);
    } else if (constraint instanceof Constraint.Check check) {
      checkCondition(table, check, rows);
    } else {
      checkParents(table, (Constraint.ForeignKey) constraint, rows);
    }
  }

  private void checkKey(Table table, Constraint.Key key, List<Segment> rows) {
    Set<DataFile> changed = rows.stream().map(Segment::file).collect(Collectors.toSet());
    if (!table.isPartitioned() || !key.columns().containsAll(table.partitionColumns())) {
      checkKeyAmong(table, key, changed);
      return;
    }
    // Equal keys share a partition, so memory need hold only one partition's at a time.
    BitSet leaves =
        table.map().admitting(column -> List.of(table.valuesOf(column, rows).withNull(true)));
    for (int leaf : leaves.stream().toArray()) {
      Partition partition = table.partitions().get(leaf);
      if (partition.segments().stream().anyMatch(segment -> changed.contains(segment.file()))) {
        checkKeyAmong(table.holding(partition.segments()), key, changed);
      }
    }
  }

  private void checkKeyAmong(Table table, Constraint.Key key, Set<DataFile> changed) {
    List<Segment> rows = new ArrayList<>();
    List<Segment> others = new ArrayList<>();
    table.segments().forEach(each -> (changed.contains(each.file()) ? rows : others).add(each));
    if (key.columns().stream()
        .anyMatch(at -> RisingKeys.areUnique(table, at, rows, others, files))) {
      return;
    }
    ViolationQuery query = new ViolationQuery(files, control);
    Keyed candidates = query.completeKeys(table, rows, key.columns());
    if (!others.isEmpty()) {
      candidates = query.matching(table, key.columns(), candidates, key.columns());
    }
    refuse(
        query.first(query.repeated(candidates)),
        ErrorCode.DUPLICATE_KEY,
        value ->
            "more than one row of %s would have %s, which its %s %s forbids"
                .formatted(
                    table.name(), value, key.primary() ? "primary key" : "unique key", key.name()));
  }

  private void checkCondition(Table table, Constraint.Check check, List<Segment> rows) {
    Expression condition = planner.checkOf(table, check.condition(), snapshot);
    List<Integer> columns = condition.variables().stream().map(Variable::id).toList();
    ViolationQuery query = new ViolationQuery(files, control);
    Keyed all = query.rows(table, rows, columns);
    Expression holds =
        condition.rewrite(
            node ->
                node instanceof Variable column
                    ? all.keys().get(columns.indexOf(column.id()))
                    : node);
    refuse(
        query.first(new Keyed(new Filter(all.plan(), new Not(holds)), all.keys())),
        ErrorCode.CHECK_VIOLATED,
        value ->
            "a row of %s with %s breaks its constraint %s, CHECK (%s)"
                .formatted(table.name(), value, check.name(), check.condition()));
  }

  private void checkParents(Table table, Constraint.ForeignKey key, List<Segment> rows) {
    Table parent = snapshot.table(key.parent());
    ViolationQuery query = new ViolationQuery(files, control);
    Keyed wanted = query.distinct(query.completeKeys(table, rows, key.columns()));
    refuse(
        query.first(query.absentFrom(parent, key.parentColumns(), wanted)),
        ErrorCode.PARENT_MISSING,
        value ->
            "a row of %s has %s, but its foreign key %s finds no such key in %s (%s); add that row first"
                .formatted(
                    table.name(),
                    value,
                    key.name(),
                    parent.name(),
                    String.join(", ", parent.columnNames(key.parentColumns()))));
  }

  private void checkChildren(ForeignKeyReference reference, List<Segment> lost) {
    Table child = reference.child();
    Constraint.ForeignKey key = reference.key();
    if (lost.isEmpty() || child.rowCount() == 0) {
      return;
    }
    ViolationQuery query = new ViolationQuery(files, control);
    refuse(
        query.first(orphans(query, reference, lost, key.columns())),
        ErrorCode.CHILD_EXISTS,
        value ->
            "rows of %s with %s would lose their parent in %s, which foreign key %s forbids; delete or change them first"
                .formatted(child.name(), value, key.parent(), key.name()));
  }

  /**
   * Starts a search for the rows whose parents were among the deleted ones.
   *
   * @param wanted the positions to return, {@code Scan.ROW_ID} and the key's columns among them
   */
  public Execution orphans(
      ForeignKeyReference reference, List<Segment> deleted, List<Integer> wanted) {
    ViolationQuery query = new ViolationQuery(files, control);
    return query.run(orphans(query, reference, deleted, wanted));
  }

  private Keyed orphans(
      ViolationQuery query,
      ForeignKeyReference reference,
      List<Segment> lost,
      List<Integer> wanted) {
    Constraint.ForeignKey key = reference.key();
    Table parent = snapshot.table(key.parent());
    // Another row may have the key by now, as after SET id = id + 1.
    Keyed gone =
        query.absentFrom(
            parent, key.parentColumns(), query.completeKeys(parent, lost, key.parentColumns()));
    return query.matching(reference.child(), key.columns(), gone, wanted);
  }

  private static void refuse(
      Optional<String> violation, ErrorCode code, UnaryOperator<String> message) {
    if (violation.isPresent()) {
      throw new CoppiceException(code, message.apply(violation.get()));
    }
  }
}
