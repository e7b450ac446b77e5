package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/**
 * Finishes a GROUP BY of many groups. Each bucket of keys is a morsel: a thread gathers all groups
 * and rows of it into a table that fits the cache, and passes that table's rows on. A bucket that
 * does not fit is partitioned into buckets again.
 */
record BucketMerge(
    AggregationSpec grouping,
    List<Groups> groups,
    List<RowBuckets> rows,
    int depth,
    MemoryAccount memory) {
  /** Groups that are partitioned by the keys that they are to have. */
  record Groups(GroupTable table, Batch keys, PartitionedBatch partitioned) {
    Groups(GroupTable table, Batch keys, int depth) {
      this(table, keys, new PartitionedBatch(keys, depth));
    }
  }

  BucketMerge {
    rows.forEach(RowBuckets::finish);
  }

  Stage stage() {
    return new Stage(PartitionedBatch.BUCKETS, () -> this::bucket);
  }

  private BatchStream bucket(int number) {
    MemoryAccount own = memory.part();
    LocalAggregation local = new LocalAggregation(grouping, depth + 1, own);
    IntConsumer mergeGroups =
        at -> {
          Groups source = groups.get(at);
          int[] ids = source.partitioned.rowsOf(number);
          local.table().absorb(source.table, source.keys.take(ids, ids.length), ids);
        };
    UnaryOperator<Batch> addRows =
        batch -> {
          local.accept(batch, number);
          return Batch.EMPTY;
        };
    return BatchStream.steps(groups.size(), mergeGroups)
        .then(() -> RowBuckets.read(rows, number).map(addRows))
        .then(() -> results(local, own))
        .atEnd(own::close);
  }

  private BatchStream results(LocalAggregation local, MemoryAccount own) {
    GroupTable table = local.table();
    if (!local.hasPartitionedRows()) {
      return BatchStream.slicing(table.keys().plus(table.results()));
    }
    List<Groups> merged = List.of(new Groups(table, table.keys(), depth + 1));
    return new BucketMerge(grouping, merged, List.of(local.partitionedRows()), depth + 1, own)
        .stage()
        .onOneThread();
  }
}
