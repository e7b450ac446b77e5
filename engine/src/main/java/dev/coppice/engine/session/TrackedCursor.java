package dev.coppice.engine.session;

import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.plan.Origin;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A result that stays in V$STATEMENTS, and counts against the memory limit, until its last row, its
 * failure or its close.
 */
final class TrackedCursor implements ResultCursor {
  private final ResultCursor rows;
  private final StatementControl control;
  private final Set<ResultCursor> openCursors;
  private final Runnable unlist;

  /** Adds itself to the open cursors, and leaves them when it ends. */
  TrackedCursor(
      ResultCursor rows, StatementControl control, Set<ResultCursor> openCursors, Runnable unlist) {
    this.rows = rows;
    this.control = control;
    this.openCursors = openCursors;
    this.unlist = unlist;
    openCursors.add(this);
    control.memory().openResult();
    control.setIdle(true);
  }

  @Override
  public List<String> warnings() {
    return rows.warnings();
  }

  @Override
  public List<Column> columns() {
    return rows.columns();
  }

  @Override
  public List<Origin> origins() {
    return rows.origins();
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = null;
    control.setIdle(false);
    try {
      batch = control.call(rows::next);
      return batch;
    } finally {
      control.setIdle(true);
      if (batch == null) {
        end();
      }
    }
  }

  @Override
  public void close() {
    try {
      rows.close();
    } finally {
      end();
    }
  }

  private void end() {
    openCursors.remove(this);
    control.memory().closeResult();
    unlist.run();
  }
}
