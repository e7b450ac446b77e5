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
import org.jspecify.annotations.Nullable;

/** UPDATE, DELETE and MERGE: streams the rows of their plan into a change of the table. */
public final class ModifyCommand {
  private static final int ID = 0;
  private static final int WRITES = 1;
  private static final int FIRST_VALUE = 2;

  // What becomes of a row.
  private static final int DELETE = 0;
  private static final int UPDATE = 1;
  private static final int INSERT = 2;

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
    int[] given = statement.mayMoveRows(table) ? null : setColumnsIn(plan, table, setColumns);
    RowChange applied;
    long count;
    try (TableChange change = new TableChange(table, onlyPartition, setColumns, context);
        QueryRun source = QueryRun.start(plan, context)) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        if (statement.deletesAll()) {
          change.deleteAll(table.leavesOf(named));
        } else {
          add(batch, change, given);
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

  /** Where the columns that are set are among the plan's values. */
  private static int[] setColumnsIn(QueryPlan plan, Table table, Set<Integer> setColumns) {
    return plan.columns().size() == FIRST_VALUE + table.columns().size()
        ? setColumns.stream().mapToInt(Integer::intValue).sorted().toArray()
        : IntStream.range(0, setColumns.size()).toArray();
  }

  /** Updated rows have only the given values, or all if that is null. */
  private static void add(Batch batch, TableChange change, int @Nullable [] given) {
    LongVector ids = (LongVector) batch.column(ID);
    if (batch.columns().size() == 1) {
      change.delete(ids);
      return;
    }
    long[] writes = ((LongVector) batch.column(WRITES)).values();
    int[][] byAction = new int[3][batch.size()];
    int[] counts = new int[3];
    for (int row = 0; row < batch.size(); row++) {
      int action = writes[row] == 0 ? DELETE : ids.isNull(row) ? INSERT : UPDATE;
      byAction[action][counts[action]++] = row;
    }
    change.delete(ids.take(byAction[DELETE], counts[DELETE]));
    Batch rows =
        new Batch(batch.columns().subList(FIRST_VALUE, batch.columns().size()), batch.size());
    if (counts[UPDATE] > 0) {
      boolean all = counts[UPDATE] == batch.size();
      LongVector old = all ? ids : ids.take(byAction[UPDATE], counts[UPDATE]);
      Batch values = given == null ? rows : rows.select(given);
      values = all ? values : values.take(byAction[UPDATE], counts[UPDATE]);
      if (given == null) {
        change.replace(old, values);
      } else {
        change.update(old, values);
      }
    }
    if (counts[INSERT] > 0) {
      change.insert(
          counts[INSERT] == batch.size() ? rows : rows.take(byAction[INSERT], counts[INSERT]),
          given != null);
    }
  }
}
