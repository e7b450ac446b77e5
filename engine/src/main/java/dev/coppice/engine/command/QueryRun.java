package dev.coppice.engine.command;

import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.operator.SystemRows;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.RetainedSnapshot;
import dev.coppice.storage.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * One run of a plan. It holds its snapshot, so it can outlast the transaction, and it tells the
 * dictionary which partitions it reads.
 */
public final class QueryRun implements BatchStream, AutoCloseable {
  private final RetainedSnapshot snapshot;
  private final Execution execution;
  private final PartitionsRead partitionsRead;

  /** If it is timed, it also measures the time of each step. */
  QueryRun(QueryPlan plan, CommandContext context, boolean timed) {
    // Taken first, so that the query itself sees the partitions of the statement before it.
    SystemRows systemRows = context.systemRows();
    context.control().sendWarningsTo(context::warn);
    this.snapshot = context.transaction().retain();
    try {
      this.execution =
          new Execution(
              plan,
              snapshot.snapshot(),
              snapshot.files(),
              context.bindings(),
              systemRows,
              context.control(),
              timed);
      this.partitionsRead =
          context.dictionary().watch(plan, snapshot.snapshot(), execution::profile);
    } catch (RuntimeException | Error e) {
      snapshot.close();
      throw e;
    }
  }

  public static QueryRun start(QueryPlan plan, CommandContext context) {
    return new QueryRun(plan, context, false);
  }

  @Override
  public @Nullable Batch next() {
    return execution.next();
  }

  /** For a user's fetch, before which any time may have passed. */
  @Nullable Batch resume() {
    snapshot.files().verification().renew();
    return next();
  }

  ExecutionProfile profile() {
    return execution.profile();
  }

  @Override
  public void close() {
    try (snapshot) {
      execution.close();
      partitionsRead.freeze();
    }
  }
}
