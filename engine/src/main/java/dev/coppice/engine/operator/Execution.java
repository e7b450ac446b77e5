package dev.coppice.engine.operator;

import dev.coppice.engine.expression.Bindings;
import dev.coppice.engine.runtime.memory.BoundedCache;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchCursor;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.DataFiles;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query. Nothing happens until the first batch is asked for; then whatever must see
 * all its input is run, and the rest streams. The snapshot must stay pinned until it is closed.
 */
public final class Execution implements BatchStream, AutoCloseable {
  private final QueryPlan plan;
  private final MemoryAccount memory;
  private final PipelineRunner runner;
  private final Profiler profiler;
  private final PipelineBuilder operators;
  private @Nullable BatchCursor rows;
  private boolean closed;

  /**
   * Prepares a run.
   *
   * @param timed whether to time each node, as EXPLAIN ANALYZE does
   */
  public Execution(
      QueryPlan plan,
      Snapshot snapshot,
      DataFiles files,
      Bindings bindings,
      SystemRows systemRows,
      StatementControl control,
      boolean timed) {
    this.plan = plan;
    this.memory = new MemoryAccount(control.memory(), files::newScratchFile);
    plan.maxThreads().ifPresent(control::noteParallelRequest);
    this.runner = new PipelineRunner(control, memory, plan.maxThreads().orElse(Integer.MAX_VALUE));
    this.profiler = new Profiler(runner, timed);
    Bindings bound = bindings.withCache(new BoundedCache(memory, runner.threads()));
    this.operators =
        new PipelineBuilder(
            new SourceOperators(snapshot, files, systemRows, bound),
            runner,
            profiler,
            new HashMap<>(),
            KeptBuildSides.NONE,
            plan.partitionWise());
  }

  /** A run of a plan that reads stored tables alone: no parameter, clock or dictionary view. */
  public static Execution overTables(
      QueryPlan plan, Snapshot snapshot, DataFiles files, StatementControl control) {
    SystemRows none =
        (name, arguments) -> {
          throw new IllegalStateException("a plan over tables reads " + name);
        };
    return new Execution(
        plan, snapshot, files, new Bindings(List.of(), LocalDateTime.MIN), none, control, false);
  }

  /** The next rows of the plan's result columns, at their working types, or null at the end. */
  @Override
  public synchronized @Nullable Batch next() {
    if (closed) {
      return null;
    }
    Batch batch = null;
    try {
      if (rows == null) {
        rows =
            runner.open(
                operators
                    .open(plan.root())
                    .select(
                        plan.columns().stream().map(QueryPlan.ResultColumn::variable).toList()));
      }
      batch = rows.next();
      return batch;
    } finally {
      if (batch == null) {
        close();
      }
    }
  }

  /** What has happened so far. */
  public ExecutionProfile profile() {
    return profiler;
  }

  /** Waits for the morsels that are under way, so that no thread reads a file afterwards. */
  @Override
  public synchronized void close() {
    closed = true;
    if (rows != null) {
      rows.close();
      rows = null;
    }
    memory.close();
  }
}
