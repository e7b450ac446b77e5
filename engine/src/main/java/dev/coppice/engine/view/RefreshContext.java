package dev.coppice.engine.view;

import dev.coppice.engine.expression.Bindings;
import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.operator.SystemRows;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.view.ViewPlanner;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.Consumer;

/** The transaction and statement in which views are refreshed, and a way to run their plans. */
public record RefreshContext(
    Transaction transaction,
    ViewPlanner planner,
    SessionContext session,
    StatementControl control) {
  /** A view reads neither the clock nor the dictionary. */
  private static final Bindings NO_BINDINGS = new Bindings(List.of(), LocalDateTime.MIN);

  private static final SystemRows NO_SYSTEM_ROWS =
      (name, arguments) -> {
        throw new IllegalStateException("a materialized view reads " + name);
      };

  Snapshot snapshot() {
    return transaction.snapshot();
  }

  Execution start(QueryPlan plan, Snapshot catalog) {
    return new Execution(
        plan, catalog, transaction.files(), NO_BINDINGS, NO_SYSTEM_ROWS, control, false);
  }

  /** Runs a plan to its end, and returns what it did. */
  ExecutionProfile run(QueryPlan plan, Snapshot catalog, Consumer<Batch> rows) {
    try (Execution execution = start(plan, catalog)) {
      for (Batch batch = execution.next(); batch != null; batch = execution.next()) {
        YieldPoint.pass();
        rows.accept(batch);
      }
      return execution.profile();
    }
  }

  boolean hasRows(QueryPlan plan, Snapshot catalog) {
    try (Execution execution = start(plan, catalog)) {
      Batch batch = execution.next();
      while (batch != null && batch.size() == 0) {
        batch = execution.next();
      }
      return batch != null;
    }
  }
}
