package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.vector.Batch;

/**
 * One thread's part in a GROUP BY. It groups its rows as they come, until the groups outgrow their
 * room or look likely to outgrow the processor's cache. Then it only partitions the rows into hash
 * buckets, which {@link BucketMerge} groups later. Keys may only have seemed so many, as when they
 * come in cycles, so after very many rows it tries grouping again.
 */
final class LocalAggregation implements Sink {
  private static final int FIRST_CHECK_GROUPS = 1 << 16;

  /** A bucket's own buckets would be too small to repay their cost, unless it has so many. */
  private static final int FIRST_CHECK_GROUPS_OF_BUCKET = 1 << 19;

  /** Unless this many times the groups are still to come, partitioning saves too little. */
  private static final int GROWTH = 4;

  /** Wider rows cost more to partition, so their groups must be more by as much. */
  private static final int NARROW_ROW_BYTES = 48;

  private static final int PARTITIONED_ROWS_PER_GROUP = 128;

  /** So many groups fill the buckets about evenly, and so many rows repay their cost. */
  private static final int SPREAD_GROUPS = 1000;

  private static final int MANY_ROWS = 1 << 15;

  /** Rows that have been partitioned this often are all of one group, or as good as. */
  private static final int MAX_DEPTH = 6;

  private final GroupTable table;
  private final RowBuckets partitionedRows;
  private final int depth;

  /** Calls that keep every row do their work at the end, which buckets spread over the threads. */
  private final boolean keepsRows;

  private long groupedRows;
  private long nextCheckGroups;
  private long rowsToPartition;

  /** The depth tells how often the rows have been partitioned already. */
  LocalAggregation(AggregationSpec grouping, int depth, MemoryAccount memory) {
    BatchLayout input = grouping.input();
    int[] keys = input.positionsOf(grouping.keys());
    this.table = new GroupTable(grouping, memory);
    this.partitionedRows =
        new RowBuckets(input.types(), rows -> rows.select(keys), depth, memory, GroupTable.PURPOSE);
    this.depth = depth;
    this.keepsRows =
        depth == 0 && table.inputs().stream().anyMatch(each -> each.accumulator().growsWithRows());
    this.nextCheckGroups = depth == 0 ? FIRST_CHECK_GROUPS : FIRST_CHECK_GROUPS_OF_BUCKET;
  }

  /** For the only thread of a short input, which would be over before partitioning paid. */
  LocalAggregation alone(boolean isAlone) {
    nextCheckGroups = isAlone ? FIRST_CHECK_GROUPS_OF_BUCKET : nextCheckGroups;
    return this;
  }

  @Override
  public void accept(Batch batch, int morsel) {
    if (rowsToPartition > 0) {
      rowsToPartition -= batch.size();
      partitionedRows.accept(batch, morsel);
      return;
    }
    int before = table.size();
    table.accept(batch, morsel);
    groupedRows += batch.size();
    if (depth < MAX_DEPTH && table.size() > 1 && table.isOverRoom()) {
      rowsToPartition = Long.MAX_VALUE;
    } else if (keepsRows && table.size() > SPREAD_GROUPS && groupedRows >= MANY_ROWS) {
      rowsToPartition = Long.MAX_VALUE;
    } else if (before > nextCheckGroups && looksLikeManyMore(batch, before)) {
      rowsToPartition = (long) PARTITIONED_ROWS_PER_GROUP * before;
      nextCheckGroups = (long) GROWTH * before;
    }
  }

  /** If keys come at random, the share of known ones in a batch is that of the groups so far. */
  private boolean looksLikeManyMore(Batch batch, int groupsBefore) {
    double knownShare = 1 - (double) (table.size() - groupsBefore) / batch.size();
    double width = Math.max(1, (double) batch.bytes() / batch.size() / NARROW_ROW_BYTES);
    return knownShare * GROWTH * width < 1;
  }

  /** Whether it partitions rows, or soon will, so that none should go straight to its table. */
  boolean wantsAllRows() {
    return hasPartitionedRows() || (keepsRows && table.size() > SPREAD_GROUPS);
  }

  boolean hasPartitionedRows() {
    return !partitionedRows.isEmpty();
  }

  GroupTable table() {
    return table;
  }

  RowBuckets partitionedRows() {
    return partitionedRows;
  }
}
