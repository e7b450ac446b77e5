package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.join.table.PackedRows;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of a build side, from which any thread fetches rows. If they outgrow the cache, and
 * are fetched at random often enough to repay it, they are copied into {@link PackedRows}.
 */
final class BuildColumns {
  private static final int CACHED_BYTES = BatchSizes.orTiny(1 << 20, 0);

  /** Packing a row costs less than a quarter of a cache miss. */
  private static final int PACKED_PER_MISS = 4;

  /** Rows that lie no further apart than this on average share their cache lines. */
  private static final int NEAR = BatchSizes.orTiny(8, 0);

  private final Batch rows;
  private final MemoryAccount memory;

  /** How many more rows are to be fetched at random before they are packed. */
  private final AtomicLong untilPacked;

  private volatile @Nullable PackedRows packed;

  BuildColumns(Batch rows, MemoryAccount memory) {
    this.rows = rows;
    this.memory = memory;
    untilPacked =
        new AtomicLong(rows.bytes() > CACHED_BYTES ? rows.size() / PACKED_PER_MISS + 1 : 0);
  }

  int size() {
    return rows.size();
  }

  List<Vector> take(int[] wanted, int count) {
    PackedRows copy = packed;
    if (copy != null) {
      return copy.take(wanted, count);
    } else if (untilPacked.get() > 0 && areScattered(wanted, count)) {
      long before = untilPacked.getAndAdd(-count);
      if (before > 0 && before <= count) {
        pack();
      }
    }
    return rows.take(wanted, count).columns();
  }

  private static boolean areScattered(int[] rows, int count) {
    return count > 0 && Math.abs(rows[count - 1] - rows[0]) >= NEAR * count;
  }

  /** The other threads go on meanwhile. */
  private void pack() {
    PackedRows copy = new PackedRows(rows);
    if (copy.byteCount() <= Math.min(1 << 30, Math.max(1 << 12, memory.room()))) {
      memory.reserveFor("the build side of a join").resize(copy.byteCount());
      copy.fill();
      packed = copy;
    }
  }
}
