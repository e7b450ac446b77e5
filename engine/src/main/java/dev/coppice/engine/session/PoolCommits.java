package dev.coppice.engine.session;

import dev.coppice.engine.constraint.Constraints;
import dev.coppice.engine.schedule.Scheduler;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.engine.write.WriteResources;
import dev.coppice.planner.Planner;
import dev.coppice.storage.CommitHost;
import dev.coppice.storage.catalog.Recheck;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.table.Resources;
import java.util.List;
import java.util.function.Function;

/** Lets a commit catch up within the limits of the statement that makes it. */
record PoolCommits(Planner planner, StatementControl control) implements CommitHost {
  private static final String CONSTRAINT_VIOLATION = "23";

  @Override
  public void checkCancelled() {
    control.check();
  }

  @Override
  public void run(Recheck recheck, Snapshot snapshot, DataFiles files) {
    try {
      Scheduler.shared()
          .attend(
              control,
              () -> {
                new Constraints(snapshot, files, planner, control).check(recheck);
                return recheck;
              });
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
  public List<Segment> index(DataFiles files, Function<Resources, List<Segment>> work) {
    try (WriteResources resources = new WriteResources(control, files)) {
      return Scheduler.shared().attend(control, () -> work.apply(resources));
    }
  }
}
