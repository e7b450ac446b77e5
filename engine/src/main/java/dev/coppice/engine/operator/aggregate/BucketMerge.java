package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.vector.Batch;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a GROUP BY of many groups. Each bucket of keys is a morsel: a thread gathers all groups
 * and rows of it into a table that fits the cache, and passes that table's rows on. A bucket that
 * does not fit is dealt into buckets again.
 */
final class BucketMerge {
  /** Groups that are ready to be taken apart, under the keys that they are to have. */
  record Groups(GroupTable table, Batch keys, PartitionedBatch dealt) {
    Groups(GroupTable table, Batch keys, int depth) {
      this(table, keys, new PartitionedBatch(keys, depth));
    }
  }

  private final AggregationSpec grouping;
  private final List<Groups> groups;
  private final List<RowBuckets> rows;
  private final int depth;
  private final MemoryAccount memory;

  BucketMerge(
      AggregationSpec grouping,
      List<Groups> groups,
      List<RowBuckets> rows,
      int depth,
      MemoryAccount memory) {
    this.grouping = grouping;
    this.groups = groups;
    this.rows = rows;
    this.depth = depth;
    this.memory = memory;
    rows.forEach(RowBuckets::finish);
  }

  Stage stage() {
    return new Stage(PartitionedBatch.BUCKETS, () -> Bucket::new);
  }

  private final class Bucket implements BatchStream {
    private final int number;
    private final MemoryAccount own = memory.part();
    private final LocalAggregation grouper = new LocalAggregation(grouping, depth + 1, own);
    private final Iterator<Groups> unmerged = groups.iterator();
    private final BatchStream input;
    private @Nullable BatchStream output;

    Bucket(int number) {
      this.number = number;
      this.input = RowBuckets.read(rows, number);
    }

    @Override
    public @Nullable Batch next() {
      if (output != null) {
        Batch batch = output.next();
        if (batch == null) {
          own.close();
        }
        return batch;
      }
      if (unmerged.hasNext()) {
        Groups source = unmerged.next();
        int[] ids = source.dealt.rowsOf(number);
        grouper.table().absorb(source.table, source.keys.take(ids, ids.length), ids);
        return Batch.EMPTY;
      }
      Batch batch = input.next();
      if (batch == null) {
        output = results();
      } else if (batch.size() > 0) {
        grouper.accept(batch, number);
      }
      return Batch.EMPTY;
    }

    private BatchStream results() {
      GroupTable table = grouper.table();
      if (!grouper.hasSetAside()) {
        return BatchStream.slicing(table.keys().plus(table.results()));
      }
      BucketMerge deeper =
          new BucketMerge(
              grouping,
              List.of(new Groups(table, table.keys(), depth + 1)),
              List.of(grouper.setAside()),
              depth + 1,
              own);
      return BatchStream.concat(PartitionedBatch.BUCKETS, bucket -> deeper.new Bucket(bucket));
    }
  }
}
