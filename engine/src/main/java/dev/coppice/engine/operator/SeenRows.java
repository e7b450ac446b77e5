package dev.coppice.engine.operator;

import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a recursive UNION has returned: in a hash table while there is room, and from then
 * on in buckets on disk, against which each round is checked bucket by bucket.
 */
final class SeenRows {
  private final List<DataType> types;
  private final MemoryAccount memory;
  private final String purpose;
  private final MemoryAccount.Reservation reservation;
  private final RowBuckets spilled;
  private @Nullable KeyTable inMemory;

  SeenRows(List<DataType> types, MemoryAccount memory, String purpose) {
    this.types = types;
    this.memory = memory;
    this.purpose = purpose;
    reservation = memory.reserveFor(purpose);
    inMemory = new KeyTable(types, reservation);
    spilled = bucketsIn(memory);
  }

  /** Those rows of a round that are new, once each. What waits meanwhile is kept in the account. */
  BatchStream unseen(BatchStream rows, MemoryAccount ofRound) {
    RowBuckets waiting = bucketsIn(ofRound);
    return rows.map(batch -> unseenOrWaiting(batch, waiting))
        .then(() -> waiting.isEmpty() ? BatchStream.NONE : unseen(waiting));
  }

  private Batch unseenOrWaiting(Batch rows, RowBuckets waiting) {
    KeyTable table = inMemory;
    if (table == null) {
      waiting.accept(rows, 0);
      return Batch.EMPTY;
    }
    Batch fresh = add(rows, table);
    if (reservation.bytes() > memory.room()) {
      BatchStream.slicing(table.keys()).forEach(batch -> spilled.accept(batch.compacted(), 0));
      table.release();
      inMemory = null;
    }
    return fresh;
  }

  private BatchStream unseen(RowBuckets waiting) {
    waiting.finish();
    spilled.finish();
    return BatchStream.concat(
        PartitionedBatch.BUCKETS, bucket -> unseen(waiting.read(bucket), bucket));
  }

  private BatchStream unseen(BatchStream rows, int bucket) {
    Batch first = rows.nextWithRows();
    if (first == null) {
      return BatchStream.NONE;
    }
    MemoryAccount part = memory.part();
    KeyTable table = new KeyTable(types, part.reserveFor(purpose));
    spilled.read(bucket).forEach(table::insert);
    return BatchStream.of(first)
        .then(() -> rows)
        .map(batch -> keep(add(batch, table)))
        .atEnd(part::close);
  }

  private Batch keep(Batch fresh) {
    if (fresh.size() > 0) {
      spilled.accept(fresh, 0);
    }
    return fresh;
  }

  private RowBuckets bucketsIn(MemoryAccount account) {
    return new RowBuckets(types, UnaryOperator.identity(), 0, account, purpose);
  }

  /** Adds rows to a table, and returns those that it did not have. */
  private static Batch add(Batch rows, KeyTable table) {
    int nextId = table.size();
    int[] ids = table.insert(rows);
    int[] firsts = new int[ids.length];
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] == nextId + count) {
        firsts[count++] = row;
      }
    }
    return rows.take(firsts, count);
  }
}
