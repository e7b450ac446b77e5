package dev.coppice.engine.dictionary;

import dev.coppice.engine.operator.SystemRows;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.view.RefreshContext;
import dev.coppice.planner.Planner;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.explain.Explanation;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's dictionary views, including V$SQL_PARTITIONS and PLAN_TABLE. */
public final class Dictionary {
  private static final SystemViews VIEWS = new SystemViews();

  private static final SystemView<String> PLAN_LINES =
      new SystemView<String>().text("PLAN_TABLE_OUTPUT", line -> line);

  /** The one column in which a plan is shown. */
  public static final List<Column> PLAN_OUTPUT = PLAN_LINES.columns();

  /** The views and functions, as the planner needs to know them. */
  public static final SystemTables TABLES = VIEWS;

  private final Planner planner;
  private final DatabaseActivity activity;
  private final MemoryBudget budget;

  private PartitionsRead partitionsRead = new PartitionsRead(List::of);
  private PlanTable plans = PlanTable.EMPTY;

  public Dictionary(Planner planner, DatabaseActivity activity, MemoryBudget budget) {
    this.activity = activity;
    this.budget = budget;
    this.planner = planner;
  }

  /** The lines of a plan, as rows of {@link #PLAN_OUTPUT}. */
  public static Batch planOutput(List<String> lines) {
    return PLAN_LINES.rowsOf(lines);
  }

  /** The dictionary as it is now, for a query in this transaction. */
  public SystemRows rowsAt(
      SessionContext session,
      Transaction transaction,
      FileCatalog files,
      StatementControl control) {
    Snapshot snapshot = transaction.snapshot();
    DictionaryState now =
        new DictionaryState(
            snapshot, session.schema(), planner, files, partitionsRead, plans, activity, budget);
    return new SystemRows() {
      @Override
      public Batch read(String name, List<@Nullable Object> arguments) {
        return switch (name) {
          case PlanTable.DISPLAY -> planOutput(now.plans().display(arguments));
          case ViewAdvice.FUNCTION ->
              ViewAdvice.rowsFor(
                  arguments,
                  now,
                  new RefreshContext(transaction, planner.views(), session, control));
          default -> VIEWS.read(name, now);
        };
      }

      @Override
      public long[] nextValues(String sequence, int count) {
        return transaction.nextValues(snapshot.sequence(sequence), count);
      }
    };
  }

  /** Empties V$SQL_PARTITIONS. */
  public void startStatement() {
    partitionsRead = new PartitionsRead(List::of);
  }

  /** Makes V$SQL_PARTITIONS follow a query, unless that reads the dictionary and no table. */
  public PartitionsRead watch(
      QueryPlan plan, Snapshot snapshot, Supplier<ExecutionProfile> profile) {
    // Now, as walking the plan of a statement that has been stopped would throw.
    List<Plan> steps = plan.root().flatten().toList();
    PartitionsRead read =
        new PartitionsRead(() -> PartitionsRead.collect(steps, snapshot, profile.get()));
    if (steps.stream().anyMatch(step -> step instanceof Scan || step instanceof FileScan)
        || steps.stream().noneMatch(SystemScan.class::isInstance)) {
      partitionsRead = read;
    }
    return read;
  }

  /** Makes V$SQL_PARTITIONS list what a statement read without a query. */
  public void show(PartitionsRead read) {
    partitionsRead = read;
  }

  /** Adds a plan to PLAN_TABLE. */
  public void store(Explanation explanation, @Nullable String statementId, LocalDateTime now) {
    plans = plans.with(explanation, statementId, now);
  }
}
