package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.CompressedText;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Drops rows whose rank is sure to be beyond a limit. For each partition, a heap has the least few
 * values of the first sort key so far, and a row with a greater value than all of those is dropped.
 * Rows that tie are kept, so a value needs only to be abbreviated to a long.
 */
final class LeadingRows {
  private static final int MOST_RANKS = 1 << 16;

  /** DENSE_RANK searches its heap for each value that would enter it. */
  private static final int MOST_DENSE_RANKS = 128;

  /** With more, the heaps are slower than hashing all the rows into buckets. */
  private static final int MOST_PARTITIONS = BatchSizes.orTiny(1 << 17, 3);

  private static final long MOST_WAITING_BYTES = BatchSizes.orTiny(16 << 20, 100);

  private final AbbreviatedKey key;
  private final int limit;
  private final boolean isDense;

  /** One heap after another, each with its greatest value first. */
  private long[] heaps = {};

  LeadingRows(Window window, int limit, BatchLayout layout) {
    this.key = new AbbreviatedKey(window.order().get(0), layout);
    this.limit = limit;
    this.isDense = isDense(window);
  }

  static boolean applies(Window window, long limit) {
    return !window.order().isEmpty() && limit <= (isDense(window) ? MOST_DENSE_RANKS : MOST_RANKS);
  }

  private static boolean isDense(Window window) {
    return window.calls().stream()
        .anyMatch(call -> call.call().function() == AnalyticFunction.DENSE_RANK);
  }

  /** The rows, less those that each thread can rule out by the others that it has seen. */
  static Pipeline of(Window window, long limit, Pipeline rows, PipelineRunner runner) {
    if (!applies(window, limit)) {
      return rows;
    }
    BatchLayout layout = rows.layout();
    Function<Stage, MorselReader> filtered =
        stage ->
            new LeadingRows(window, (int) limit, layout)
            .new Reader(stage.readers().get(), window.partitionBy(), layout, runner);
    return new Pipeline(
        layout,
        rows.stages().stream()
            .map(stage -> new Stage(stage.morselCount(), () -> filtered.apply(stage)))
            .toList());
  }

  /** Takes in more rows, and returns those of them that may still be within the limit. */
  int[] among(Batch rows, int[] partitions, int partitionCount) {
    int known = heaps.length;
    if (known < partitionCount * limit) {
      heaps = Arrays.copyOf(heaps, Math.max(partitionCount * limit, 2 * known));
      Arrays.fill(heaps, known, heaps.length, Long.MAX_VALUE);
    }
    long[] values = key.of(rows);
    YieldPoint.inRanges(
        values.length,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            int root = partitions[row] * limit;
            if (limit == 1) {
              heaps[root] = Math.min(heaps[root], values[row]);
            } else if (values[row] < heaps[root]) {
              offer(root, values[row]);
            }
          }
        });
    return within(values, partitions);
  }

  private void offer(int root, long value) {
    for (int at = 0; isDense && at < limit; at++) {
      if (heaps[root + at] == value) {
        return;
      }
    }
    int at = 0;
    for (int child = 1; child < limit; child = 2 * at + 1) {
      child += child + 1 < limit && heaps[root + child + 1] > heaps[root + child] ? 1 : 0;
      if (heaps[root + child] <= value) {
        break;
      }
      heaps[root + at] = heaps[root + child];
      at = child;
    }
    heaps[root + at] = value;
  }

  private int[] within(long[] values, int[] partitions) {
    int[] rows = new int[values.length];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += values[row] <= heaps[partitions[row] * limit] ? 1 : 0;
    }
    return Arrays.copyOf(rows, count);
  }

  /**
   * One thread's rows. Those that pass wait for the rest of their morsel, and are then tested
   * again: when the latest rows are wanted, each row leads its partition as it comes.
   */
  private final class Reader implements MorselReader {

    private final MorselReader input;
    private final int[] keyPositions;
    private final MemoryAccount memory;
    private final MemoryAccount.Reservation ofHeaps;
    private final long room;
    private final List<Batch> waiting = new ArrayList<>();
    private final List<int[]> partitionsOfWaiting = new ArrayList<>();
    private long waitingBytes;

    /** Null once the partitions have turned out too many. */
    private @Nullable KeyTable table;

    Reader(MorselReader input, List<Variable> keys, BatchLayout layout, PipelineRunner runner) {
      this.input = input;
      keyPositions = layout.positionsOf(keys);
      memory = runner.memory().part();
      ofHeaps = memory.reserveFor(WindowPartitions.PURPOSE);
      room = Math.max(1 << 20, Math.min(1 << 25, memory.room() / runner.threads()));
      table =
          new KeyTable(layout.select(keys).types(), memory.reserveFor(WindowPartitions.PURPOSE));
    }

    @Override
    public BatchStream read(int morsel) {
      return input.read(morsel).flatMap(this::accept).then(this::release);
    }

    private BatchStream accept(Batch batch) {
      if (table == null) {
        return BatchStream.of(batch);
      }
      int[] partitions = table.insert(batch.select(keyPositions));
      long heapBytes = 16L * table.size() * limit;
      if (table.size() > MOST_PARTITIONS || memory.bytes() - ofHeaps.bytes() + heapBytes > room) {
        BatchStream earlier = release();
        table = null;
        heaps = new long[0];
        memory.close();
        return earlier.then(() -> BatchStream.of(batch));
      }
      ofHeaps.resizeAsFarAsFree(heapBytes);
      int[] rows = among(batch, partitions, table.size());
      if (rows.length > 0) {
        Batch kept =
            rows.length == batch.size() ? batch : batch.take(rows, rows.length).compacted();
        waiting.add(kept);
        partitionsOfWaiting.add(RowNumbers.take(partitions, rows, rows.length));
        waitingBytes += bytesOf(kept);
      }
      return waitingBytes > Math.min(room, MOST_WAITING_BYTES) ? release() : BatchStream.NONE;
    }

    /** What a batch keeps on the heap. No text is decoded to learn it, as most rows will go. */
    private static long bytesOf(Batch rows) {
      long bytes = 0;
      for (Vector column : rows.columns()) {
        if (column instanceof TextVector text) {
          CompressedText compressed = text.compressed();
          bytes +=
              compressed == null ? text.bytes() : 5L * text.size() + compressed.codes().byteCount();
        } else {
          bytes += column.bytes();
        }
      }
      return bytes;
    }

    private BatchStream release() {
      Queue<Batch> passed = new ArrayDeque<>();
      for (Batch batch : waiting) {
        int[] rows = within(key.of(batch), partitionsOfWaiting.get(passed.size()));
        passed.add(batch.take(rows, rows.length).compacted());
      }
      waiting.clear();
      partitionsOfWaiting.clear();
      waitingBytes = 0;
      return passed::poll;
    }

    @Override
    public void close() {
      memory.close();
      input.close();
    }
  }
}
