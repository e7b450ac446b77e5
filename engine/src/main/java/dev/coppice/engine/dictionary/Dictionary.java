package dev.coppice.engine.dictionary;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.operator.SystemRows;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.view.RefreshContext;
import dev.coppice.planner.Planner;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.explain.Explanation;
import dev.coppice.planner.plan.ExecutionProfile;
import dev.coppice.planner.plan.FileScan;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's dictionary: the catalog's views, its last statement's partitions, and its plans.
 */
public final class Dictionary {
  /** What a query on the dictionary sees, fixed when it starts. */
  private record Moment(
      SchemaContents schema,
      PartitionsRead partitionsRead,
      PlanTable plans,
      DatabaseActivity activity,
      MemoryBudget budget) {}

  private static final Map<String, ViewSource<Moment>> VIEWS = allViews();

  private static final String DISPLAY = "DBMS_XPLAN.DISPLAY";
  private static final SystemView<String> PLAN_LINES =
      new SystemView<String>().text("PLAN_TABLE_OUTPUT", line -> line);

  /** The one column in which a plan is shown. */
  public static final List<Column> PLAN_OUTPUT = PLAN_LINES.columns();

  private static final Map<String, List<Column>> FUNCTIONS =
      Map.of(DISPLAY, PLAN_OUTPUT, ViewAdvice.FUNCTION, ViewAdvice.COLUMNS);

  /** The views and functions, as the planner needs to know them. */
  public static final SystemTables TABLES =
      new SystemTables() {
        @Override
        public Optional<List<Column>> view(String name) {
          return Optional.ofNullable(VIEWS.get(name)).map(ViewSource::columns);
        }

        @Override
        public Set<String> viewNames() {
          return VIEWS.keySet();
        }

        @Override
        public Optional<List<Column>> function(String name) {
          return Optional.ofNullable(FUNCTIONS.get(name));
        }
      };

  private final Planner planner;
  private final DatabaseActivity activity;
  private final MemoryBudget budget;

  private PartitionsRead partitionsRead = new PartitionsRead();
  private PlanTable plans = PlanTable.EMPTY;

  public Dictionary(Planner planner, DatabaseActivity activity, MemoryBudget budget) {
    this.activity = activity;
    this.budget = budget;
    this.planner = planner;
  }

  private static Map<String, ViewSource<Moment>> allViews() {
    Map<String, ViewSource<Moment>> views = new HashMap<>();
    SchemaViews.BY_NAME.forEach((name, view) -> views.put(name, view.within(Moment::schema)));
    views.put(
        "V$SQL_PARTITIONS",
        ViewSource.of(PartitionsRead.VIEW, at -> at.partitionsRead().entries()));
    views.put("PLAN_TABLE", ViewSource.of(PlanTable.VIEW, at -> at.plans().rows()));
    views.put(
        "V$SYSSTAT",
        ViewSource.of(
            ActivityViews.STATISTICS, at -> ActivityViews.statistics(at.activity(), at.budget())));
    views.put(
        "V$STATEMENTS", ViewSource.of(ActivityViews.STATEMENTS, at -> at.activity().running()));
    return Map.copyOf(views);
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
    Moment now =
        new Moment(
            new SchemaContents(transaction.snapshot(), session.schema(), planner, files),
            partitionsRead,
            plans,
            activity,
            budget);
    return new SystemRows() {
      @Override
      public Batch read(String name, List<@Nullable Object> arguments) {
        return switch (name) {
          case DISPLAY -> planOutput(now.plans().display(arguments));
          case ViewAdvice.FUNCTION ->
              ViewAdvice.rowsFor(
                  arguments,
                  now.schema(),
                  new RefreshContext(transaction, planner.views(), control));
          default -> requireNonNull(VIEWS.get(name)).rows().apply(now);
        };
      }

      @Override
      public long[] nextValues(String sequence, int count) {
        return transaction.nextValues(now.schema().snapshot().sequence(sequence), count);
      }
    };
  }

  /** Empties V$SQL_PARTITIONS. */
  public void startStatement() {
    partitionsRead = new PartitionsRead();
  }

  /** Makes V$SQL_PARTITIONS follow a query, unless that reads the dictionary and no table. */
  public PartitionsRead watch(
      QueryPlan plan, Snapshot snapshot, Supplier<ExecutionProfile> profile) {
    PartitionsRead read = new PartitionsRead(plan, snapshot, profile);
    if (plan.root().flatten().anyMatch(step -> step instanceof Scan || step instanceof FileScan)
        || plan.root().flatten().noneMatch(SystemScan.class::isInstance)) {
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
