package dev.coppice.engine.view;

import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.view.ViewPlanner;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.vector.Batch;
import java.util.function.Consumer;

/** The transaction and statement in which views are refreshed, and a way to run their plans. */
public record RefreshContext(
    Transaction transaction,
    ViewPlanner planner,
    SessionContext session,
    StatementControl control) {

  Snapshot snapshot() {
    return transaction.snapshot();
  }

  Execution start(QueryPlan plan, Snapshot catalog) {
    return Execution.overTables(plan, catalog, transaction.files(), control);
  }

  /** Runs a plan to its end, and returns what it did. */
  ExecutionProfile run(QueryPlan plan, Snapshot catalog, Consumer<Batch> rows) {
    try (Execution execution = start(plan, catalog)) {
      execution.forEach(rows);
      return execution.profile();
    }
  }

  boolean hasRows(QueryPlan plan, Snapshot catalog) {
    try (Execution execution = start(plan, catalog)) {
      return execution.nextWithRows() != null;
    }
  }
}
