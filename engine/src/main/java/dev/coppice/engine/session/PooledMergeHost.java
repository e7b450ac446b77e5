package dev.coppice.engine.session;

import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.ActivityCounter;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.MergeHost;
import dev.coppice.storage.write.WriteResources;
import java.util.List;
import java.util.function.Function;

/** Runs automatic merges as statements of their own, each on one thread and within a budget. */
record PooledMergeHost(SharedDatabase database, MemoryBudget budget) implements MergeHost {
  @Override
  public List<Segment> run(
      String description, DataFiles files, Function<WriteResources, List<Segment>> merge) {
    StatementControl control = database.newControl(1, budget);
    Runnable unlist =
        database.activity().list(0, description, ActivityCounter.DDL_PARALLELIZED, control);
    try (PooledWriteResources resources = new PooledWriteResources(control, files)) {
      return control.call(() -> merge.apply(resources));
    } finally {
      unlist.run();
    }
  }
}
