package dev.coppice.engine.command;

import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.plan.Origin;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.Batch;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The streaming result of a query. Its run is closed at the last row or the first error. */
public final class QueryCursor implements ResultCursor {
  private final List<Column> columns;
  private final List<Origin> origins;
  private final StatementControl control;

  private final List<String> warnings;
  private @Nullable QueryRun run;
  private @Nullable Batch first;
  private @Nullable Throwable failure;

  private QueryCursor(QueryPlan plan, QueryRun run, CommandContext context) {
    this.columns = columnsOf(plan);
    this.origins = plan.origins();
    this.run = run;
    this.warnings = Collections.unmodifiableList(context.warnings());
    this.control = context.control();
  }

  /** Starts the query and waits for its first rows, so that most errors come from this call. */
  public static ResultCursor open(QueryPlan plan, CommandContext context) {
    QueryCursor cursor = new QueryCursor(plan, QueryRun.start(plan, context), context);

    cursor.first = cursor.next();
    return cursor;
  }

  public static List<Column> columnsOf(QueryPlan plan) {
    return plan.columns().stream()
        .map(column -> new Column(column.name(), column.variable().type(), true))
        .toList();
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public List<Origin> origins() {
    return origins;
  }

  @Override
  public synchronized @Nullable Batch next() {
    Batch batch = first;
    first = null;
    if (batch != null) {
      return batch;
    }
    if (failure != null) {
      // Returning null here would pass off a part of the answer as the whole.
      throw failure instanceof CoppiceException known
          ? known
          : new CoppiceException(
              ErrorCode.INVALID_CALL, "the query has failed, and has no more rows", failure);
    }
    try {
      batch = run == null ? null : run.resume();
      return batch;
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    } finally {
      if (batch == null) {
        release();
      }
    }
  }

  @Override
  public void close() {
    // Ends the wait of a thread that is in next().
    control.cancel();
    synchronized (this) {
      if (run != null) {
        failure =
            new CoppiceException(ErrorCode.CANCELLED, "the result was closed before its last row");
      }
      release();
    }
  }

  private void release() {
    QueryRun ending = run;
    run = null;

    if (ending != null) {
      ending.close();
    }
  }
}
