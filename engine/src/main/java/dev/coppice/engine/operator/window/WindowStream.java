package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window over rows that come sorted by partition and order. It takes them some whole
 * partitions at a time; a partition that is too long for memory waits in pages on disk.
 */
final class WindowStream implements BatchStream {
  private static final int ROWS_AT_ONCE = BatchSizes.orTiny(1 << 15, 3);

  /** Longer pages would be slow to stop, and their trees of states would outgrow the cache. */
  private static final long ONE_PAGE_BYTES = 4 << 20;

  private final Window window;
  private final BatchLayout layout;
  private final BatchStream sorted;
  private final MemoryAccount memory;
  private final RowOrder byPartition;
  private BatchStream output = BatchStream.NONE;

  /** Rows that have been fetched, but belong to later partitions. */
  private @Nullable Batch ahead;

  WindowStream(Window window, BatchLayout layout, BatchStream sorted, MemoryAccount memory) {
    this.window = window;
    this.layout = layout;
    this.sorted = sorted;
    this.memory = memory;
    this.byPartition = new RowOrder(WindowPartitions.partitionKeys(window), layout);
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = output.next();
    if (batch != null) {
      return batch;
    }
    Batch first = ahead == null ? sorted.next() : ahead;
    if (first == null) {
      return null;
    }
    MemoryAccount own = memory.part();
    output = new WindowPartitions(window, wholePartitions(first, own), layout, own).withValues();
    return Batch.EMPTY;
  }

  private PagedRows wholePartitions(Batch first, MemoryAccount own) {
    long onePageBytes = Math.min(ONE_PAGE_BYTES, own.room() / 16);
    PagedRows.Writer writer =
        new PagedRows.Writer(
            layout.types(), onePageBytes, own.reserveFor(WindowPartitions.PURPOSE));
    ahead = null;
    Batch last = first;
    writer.add(first);
    for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
      int taken = writer.size() < ROWS_AT_ONCE ? batch.size() : rowsOfLastPartition(last, batch);
      writer.add(batch.slice(0, taken));
      if (taken < batch.size()) {
        ahead = batch.slice(taken, batch.size() - taken);
        break;
      }
      last = batch;
    }
    return writer.finish();
  }

  /** How many of a batch's rows are in the partition that the batch before it ends with. */
  private int rowsOfLastPartition(Batch before, Batch batch) {
    return BinarySearch.first(
        batch.size(), row -> byPartition.compare(batch, row, before, before.size() - 1) != 0);
  }
}
