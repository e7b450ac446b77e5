package dev.coppice.engine.session;

import dev.coppice.engine.constraint.ConstraintChecker;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.planner.Planner;
import dev.coppice.storage.CommitHost;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.transaction.conflict.ConstraintRecheck;
import dev.coppice.storage.write.WriteResources;
import java.util.List;
import java.util.function.Function;

/** Runs a commit's {@code CatchUp} work under the thread and memory limits of its statement. */
record PooledCommitHost(Planner planner, StatementControl control) implements CommitHost {
  private static final String CONSTRAINT_VIOLATION = "23";

  @Override
  public void runCancellable(Runnable step) {
    control.runUnscheduled(step);
  }

  @Override
  public void run(ConstraintRecheck recheck, Snapshot snapshot, DataFiles files) {
    try {
      control.run(() -> new ConstraintChecker(snapshot, files, planner, control).check(recheck));
    } catch (CoppiceException e) {
      if (!e.code().sqlState().startsWith(CONSTRAINT_VIOLATION)) {
        throw e;
      }
      throw new CoppiceException(
          ErrorCode.CONFLICT,
          "another transaction committed after this one began, and the two conflict, so nothing was committed; with both, "
              + e.getMessage(),
          e);
    }
  }

  @Override
  public List<Segment> write(DataFiles files, Function<WriteResources, List<Segment>> work) {
    try (PooledWriteResources resources = new PooledWriteResources(control, files)) {
      return control.call(() -> work.apply(resources));
    }
  }
}
