package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.QueryRun;
import dev.coppice.engine.constraint.RowChange;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** UPDATE, DELETE and MERGE: streams the rows of their plan into a change of the table. */
public final class ModifyCommand {
  private static final int ID = 0;
  private static final int WRITES = 1;
  private static final int FIRST_VALUE = 2;

  private ModifyCommand() {}

  public static long run(Modification statement, CommandContext context) {
    QueryPlan plan = context.plan(statement);
    Table table = context.table(statement.table());
    Set<Integer> setColumns =
        Set.copyOf(ColumnNames.positionsIn(table, List.copyOf(statement.setColumns())));
    PartitionRef named = context.partitionOf(table, statement.partition());
    boolean merges = statement.verb() == Modification.Verb.MERGE;
    // A MERGE has not looked for matches outside its partition, so it must add no rows there.
    PartitionRef onlyPartition = merges ? named : null;
    RowChange applied;
    long count;
    try (TableChange change = new TableChange(table, onlyPartition, setColumns, context);
        QueryRun source = QueryRun.start(plan, context)) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        if (statement.deletesAll()) {
          change.deleteAll(table.leavesOf(named));
        } else {
          add(batch, change);
        }
        if (merges && change.hasRepeats()) {
          throw new CoppiceException(
              ErrorCode.UNSTABLE_MERGE,
              "several rows of the source would change one row of %s; make the source unique in the columns of ON"
                  .formatted(table.name()));
        }
      }
      count = change.rowCount();
      applied = change.apply();
    }
    new ConstraintEnforcer(context).enforce(applied);
    return count;
  }

  private static void add(Batch batch, TableChange change) {
    LongVector ids = (LongVector) batch.column(ID);
    if (batch.columns().size() == 1) {
      change.delete(ids);
      return;
    }
    long[] writes = ((LongVector) batch.column(WRITES)).values();
    Batch rows =
        new Batch(batch.columns().subList(FIRST_VALUE, batch.columns().size()), batch.size());
    int[] deleted = IntStream.range(0, batch.size()).filter(row -> writes[row] == 0).toArray();
    if (deleted.length == 0) {
      change.write(ids, rows);
      return;
    }
    int[] written = IntStream.range(0, batch.size()).filter(row -> writes[row] != 0).toArray();
    change.delete(ids.take(deleted, deleted.length));
    change.write(ids.take(written, written.length), rows.take(written, written.length));
  }
}
