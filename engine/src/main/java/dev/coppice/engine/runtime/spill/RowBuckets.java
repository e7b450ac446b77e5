package dev.coppice.engine.runtime.spill;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One thread's rows, partitioned into buckets by the hash of a key. Once it is finished, any thread
 * may read any bucket.
 */
public final class RowBuckets implements Sink {
  /** Rows are partitioned when so many have come, so that each bucket's part is worth a batch. */
  private static final int CHUNK_ROWS = 1 << 17;

  private static final int MOST_CHUNK_BYTES = 4 << 20;

  /** Waiting rows are copied into one batch, and then into bytes. */
  private static final int COPIES = 3;

  private final List<DataType> types;
  private final UnaryOperator<Batch> keysOf;
  private final int depth;
  private final SpillStore store;
  private final List<SpillStore.Block> chunks = new ArrayList<>();
  private final List<Batch> waiting = new ArrayList<>();
  private final MemoryAccount.Reservation waitingMemory;
  private int waitingRows;

  /** The function gives the key columns of some rows. See {@link PartitionedBatch} for depth. */
  public RowBuckets(
      List<DataType> types,
      UnaryOperator<Batch> keysOf,
      int depth,
      MemoryAccount memory,
      String purpose) {
    this.types = types;
    this.keysOf = keysOf;
    this.depth = depth;
    this.store = new SpillStore(memory.reserveFor(purpose));
    this.waitingMemory = memory.reserveFor(purpose);
  }

  @Override
  public void accept(Batch batch, int morsel) {
    waiting.add(batch);
    waitingRows += batch.size();
    long bytes = waitingMemory.bytes() + COPIES * batch.bytes();
    if (waitingRows >= CHUNK_ROWS
        || bytes >= Math.min(COPIES * MOST_CHUNK_BYTES, waitingMemory.account().room())) {
      finish();
    } else {
      waitingMemory.resize(bytes);
    }
  }

  /** Partitions the rows that are still waiting. */
  public void finish() {
    if (waiting.isEmpty()) {
      return;
    }
    Batch all = Batch.concat(types, waiting);
    waiting.clear();
    waitingRows = 0;
    waitingMemory.resize(0);
    PartitionedBatch partitioned = new PartitionedBatch(keysOf.apply(all), depth);
    chunks.add(
        store.addBlock(
            PartitionedBatch.BUCKETS,
            bucket -> {
              int[] rows = partitioned.rowsOf(bucket);
              return rows.length == 0 ? Batch.EMPTY : all.take(rows, rows.length);
            }));
  }

  public boolean isEmpty() {
    return chunks.isEmpty() && waiting.isEmpty();
  }

  /** The rows of one bucket, in the order that they came in. */
  public BatchStream read(int bucket) {
    Iterator<SpillStore.Block> each = chunks.iterator();
    return () -> each.hasNext() ? each.next().read(bucket) : null;
  }

  /** The rows that several threads have in one bucket. */
  public static BatchStream read(List<RowBuckets> all, int bucket) {
    return BatchStream.concat(all.size(), at -> all.get(at).read(bucket));
  }
}
