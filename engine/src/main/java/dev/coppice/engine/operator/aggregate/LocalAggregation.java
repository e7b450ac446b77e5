package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.vector.Batch;

/**
 * One thread's part in a GROUP BY. It groups its rows as they come, until the groups outgrow their
 * room or promise to be so many that every row would miss the cache; then it sets rows aside, in
 * buckets. Keys may only have seemed so many, as when they come in cycles, so after very many rows
 * it tries again.
 */
final class LocalAggregation implements Sink {
  private static final int FIRST_JUDGEMENT = 1 << 19;

  /** Unless this many times the groups are still to come, setting rows aside saves too little. */
  private static final int GROWTH = 4;

  private static final int ROWS_ASIDE_PER_GROUP = 32;

  /** Rows that have been dealt out this often are all of one group, or as good as. */
  private static final int MAX_DEPTH = 6;

  private final GroupTable table;
  private final RowBuckets setAside;
  private final int depth;
  private long nextJudgement = FIRST_JUDGEMENT;
  private long rowsToSetAside;

  /** The depth tells how often the rows have been dealt into buckets already. */
  LocalAggregation(AggregationSpec grouping, int depth, MemoryAccount memory) {
    int[] keyPositions = grouping.input().positionsOf(grouping.keys());
    this.table = new GroupTable(grouping, memory);
    this.setAside =
        new RowBuckets(
            grouping.input().types(),
            rows -> rows.select(keyPositions),
            depth,
            memory,
            GroupTable.PURPOSE);
    this.depth = depth;
  }

  @Override
  public void accept(Batch batch, int morsel) {
    if (rowsToSetAside > 0) {
      rowsToSetAside -= batch.size();
      setAside.accept(batch, morsel);
      return;
    }
    int before = table.size();
    table.accept(batch, morsel);
    // If keys come at random, the groups so far are that share of all which the known rows are.
    long knownRows = (long) batch.size() - (table.size() - before);
    if (depth < MAX_DEPTH && table.size() > 1 && table.isCrowded()) {
      rowsToSetAside = Long.MAX_VALUE;
    } else if (before > nextJudgement && batch.size() > GROWTH * knownRows) {
      rowsToSetAside = (long) ROWS_ASIDE_PER_GROUP * before;
      nextJudgement = (long) GROWTH * before;
    }
  }

  boolean hasSetAside() {
    return !setAside.isEmpty();
  }

  GroupTable table() {
    return table;
  }

  RowBuckets setAside() {
    return setAside;
  }
}
