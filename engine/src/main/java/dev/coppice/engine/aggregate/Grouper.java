package dev.coppice.engine.aggregate;

import dev.coppice.engine.pipeline.Sink;
import dev.coppice.engine.spill.RowBuckets;
import dev.coppice.storage.vector.Batch;

/**
 * One thread's part in a GROUP BY. It groups its rows as they come, until the groups promise to be
 * so many that every row would miss the cache; from then on it only sets rows aside, in buckets.
 */
final class Grouper implements Sink {
  private static final int CACHED_GROUPS = 1 << 17;

  /** Up to here, missing the cache costs no more than setting the rows aside would. */
  private static final int MANY_GROUPS = 1 << 21;

  private final GroupTable table;
  private final RowBuckets setAside;
  private boolean isFull;

  Grouper(GroupTable table, RowBuckets setAside) {
    this.table = table;
    this.setAside = setAside;
  }

  @Override
  public void accept(Batch batch, int morsel) {
    if (isFull) {
      setAside.add(batch);
      return;
    }
    int before = table.size();
    table.accept(batch, morsel);
    // If keys come at random, the groups so far are that share of all which the known rows are.
    long knownRows = (long) batch.size() - (table.size() - before);
    isFull = before > CACHED_GROUPS && (long) before * batch.size() > MANY_GROUPS * (knownRows + 8);
  }

  boolean isFull() {
    return isFull;
  }

  GroupTable table() {
    return table;
  }

  RowBuckets setAside() {
    return setAside;
  }
}
