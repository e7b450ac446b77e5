package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.constraint.ConstraintChecker;
import dev.coppice.engine.constraint.RowChange;
import dev.coppice.engine.operator.Execution;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks constraints after a command has changed rows, and carries out ON DELETE actions. */
public record ConstraintEnforcer(CommandContext context) {

  /** Throws if a row that the table already has breaks the constraint. */
  public void validate(Table table, Constraint constraint) {
    constraints().check(table, constraint, table.segments());
  }

  /** Checks a table after whole segments were added or removed. Nothing cascades. */
  public void afterMove(Table table, List<Segment> arrived, List<Segment> left) {
    constraints().check(RowChange.moving(table.name(), arrived, left));
  }

  /** Ends a statement: carries out what ON DELETE asks for, and then checks all that changed. */
  void enforce(RowChange first) {
    List<RowChange> changes = new ArrayList<>(List.of(first));
    for (int at = 0; at < changes.size(); at++) {
      RowChange change = changes.get(at);
      if (change.deleted().isEmpty()) {
        continue;
      }
      for (ForeignKeyReference reference : context.snapshot().referencesTo(change.table())) {
        Constraint.ForeignKey key = reference.key();
        if (key.enforced() && key.onDelete() != Constraint.OnDelete.NO_ACTION) {
          changes.add(follow(reference, change.deleted()));
        }
      }
    }
    Map<String, RowChange> byTable = new LinkedHashMap<>();
    for (RowChange change : changes) {
      Table now = context.table(change.table());
      byTable.merge(change.table(), change, (earlier, later) -> earlier.then(later, now));
    }
    byTable.values().forEach(constraints()::check);
  }

  private RowChange follow(ForeignKeyReference reference, List<Segment> deleted) {
    Table child = context.table(reference.child().name());
    List<Integer> keyColumns = reference.key().columns();
    boolean cascades = reference.key().onDelete() == Constraint.OnDelete.CASCADE;
    List<Integer> wanted =
        new ArrayList<>(
            cascades ? keyColumns : IntStream.range(0, child.columns().size()).boxed().toList());
    wanted.add(Scan.ROW_ID);
    try (TableChange change = new TableChange(child, null, Set.copyOf(keyColumns), context);
        Execution orphans =
            constraints()
                .orphans(new ForeignKeyReference(child, reference.key()), deleted, wanted)) {
      for (Batch batch = orphans.next(); batch != null; batch = orphans.next()) {
        LongVector ids = (LongVector) batch.column(wanted.size() - 1);
        if (cascades) {
          change.delete(ids);
        } else {
          change.replace(ids, withNulls(child, keyColumns, batch));
        }
      }
      return change.apply();
    }
  }

  private static Batch withNulls(Table table, List<Integer> columns, Batch rows) {
    List<Vector> values = new ArrayList<>(rows.columns().subList(0, table.columns().size()));
    columns.forEach(at -> values.set(at, Vectors.repeat(values.get(at).type(), null, rows.size())));
    return new Batch(values, rows.size());
  }

  private ConstraintChecker constraints() {
    return new ConstraintChecker(
        context.snapshot(), context.dataFiles(), context.planner(), context.control());
  }
}
