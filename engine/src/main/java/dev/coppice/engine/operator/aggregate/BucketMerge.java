package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
    return new Stage(PartitionedBatch.BUCKETS, () -> new Reader());
  }

  /** Buckets are alike, so each table starts as large as the last one ended. */
  private final class Reader implements MorselReader {
    private @Nullable KeyTable last;

    @Override
    public BatchStream read(int number) {
      MemoryAccount own = memory.part();
      LocalAggregation local = new LocalAggregation(grouping, depth + 1, own);
      KeyTable keys = local.table().keyTable();
      if (last != null) {
        keys.succeed(last);
      }
      return gather(number, local)
          .atEnd(() -> last = local.table().bytes() < own.room() / 2 ? keys : null)
          .then(() -> results(local, own))
          .atEnd(own::close);
    }
  }

  private BatchStream gather(int number, LocalAggregation local) {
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
        .then(() -> RowBuckets.read(rows, number).map(addRows));
  }

  /** The keys and results of a table's groups. The keys are unpacked a batch at a time. */
  static Stage stageOf(GroupTable table) {
    KeyTable keys = table.keyTable();
    Batch results = new Batch(table.results(), table.size());
    return Stage.ofRows(
        table.size(),
        (first, count) ->
            keys.keys((int) first, count).plus(results.slice((int) first, count).columns()));
  }

  private BatchStream results(LocalAggregation local, MemoryAccount own) {
    GroupTable table = local.table();
    if (!local.hasPartitionedRows()) {
      return stageOf(table).onOneThread();
    }
    List<Groups> merged = List.of(new Groups(table, table.keys(), depth + 1));
    return new BucketMerge(grouping, merged, List.of(local.partitionedRows()), depth + 1, own)
        .stage()
        .onOneThread();
  }
}
