package dev.coppice.engine.session;

import dev.coppice.engine.cluster.ClusterSort;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.ActivityCounter;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.MergeHost;
import dev.coppice.storage.write.WriteResources;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs automatic merges as statements of their own, each on one thread and within a budget. */
record PooledMergeHost(SharedDatabase database, MemoryBudget budget) implements MergeHost {
  @Override
  public List<Segment> run(
      String description, DataFiles files, Function<WriteResources, List<Segment>> merge) {
    StatementControl control = database.newControl(1, budget);
    try (PooledWriteResources resources = new PooledWriteResources(control, files)) {
      return listed(description, control, () -> merge.apply(resources));
    }
  }

  @Override
  public Optional<MergeSegments> cluster(
      String description,
      Snapshot snapshot,
      DataFiles files,
      Table table,
      long leafId,
      List<Segment> run) {
    StatementControl control = database.newControl(1, budget);
    return ClusterSort.of(
            table, Clustering::onMovement, snapshot, database.planner(), files, control)
        .flatMap(sort -> listed(description, control, () -> sort.merge(leafId, run)));
  }

  private <T> T listed(String description, StatementControl control, Supplier<T> work) {
    Runnable unlist =
        database.activity().list(0, description, ActivityCounter.DDL_PARALLELIZED, control);
    try {
      return control.call(work);
    } finally {
      unlist.run();
    }
  }
}
