package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.operator.sort.SortOperator;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.RowSorter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One run of a {@link Window}. Rows that are few enough are grouped into their partitions by
 * hashing; each morsel is then some whole partitions, which one thread sorts and computes the
 * functions over. More rows are sorted as a whole, and pass through a {@link WindowStream}.
 */
public final class WindowOperator {
  private static final int MORSEL_ROWS = BatchSizes.orTiny(1 << 15, 3);
  private static final int MOST_HASHED_ROWS = 1 << 20;

  /** A morsel is sorted in one go, which cannot be stopped. */
  private static final int MOST_MORSEL_ROWS = 1 << 17;

  /** Row numbers and sort keys, and for each call its states. */
  private static final long WORK_BYTES_PER_ROW = 64;

  private final Window window;
  private final BatchLayout layout;
  private final MemoryAccount memory;
  private final Batch rows;
  private final int[] partitionOfRow;
  private final int[] rowsByPartition;

  /** Where each morsel starts in {@link #rowsByPartition}, and where the last ends. */
  private final List<Integer> cuts = new ArrayList<>(List.of(0));

  private WindowOperator(Window window, BatchLayout layout, Batch rows, MemoryAccount memory) {
    this.window = window;
    this.layout = layout;
    this.memory = memory;
    this.rows = rows;
    memory.reserveFor(WindowPartitions.PURPOSE).resize(8L * rows.size());
    KeyTable partitions =
        new KeyTable(
            layout.select(window.partitionBy()).types(),
            memory.reserveFor(WindowPartitions.PURPOSE));
    partitionOfRow = partitions.insert(rows.select(layout.positionsOf(window.partitionBy())));
    int[] starts = new int[partitions.size() + 1];
    partitions.release();
    rowsByPartition = RowSorter.bySlot(partitionOfRow, starts);
    for (int start : starts) {
      int pending = start - cuts.get(cuts.size() - 1);
      if (pending >= MORSEL_ROWS || (pending > 0 && start == rows.size())) {
        cuts.add(start);
      }
    }
  }

  public static Pipeline compute(Window window, Pipeline input, PipelineRunner runner) {
    BatchLayout layout = input.layout();
    BatchLayout result =
        layout.plus(
            new BatchLayout(
                window.calls().stream().map(call -> call.call().output()).toList(),
                window.calls().stream()
                    .map(call -> WindowFunction.typeOf(call, layout, runner.memory()))
                    .toList()));
    MemoryAccount ofRows = runner.memory().part();
    MaterializedRows stored = MaterializedRows.of(input, runner, ofRows, WindowPartitions.PURPOSE);
    Batch rows = stored.inMemory().filter(all -> suitHashing(all, window, ofRows)).orElse(null);
    WindowOperator hashed = rows == null ? null : new WindowOperator(window, layout, rows, ofRows);
    if (hashed != null && hashed.hasShortMorsels()) {
      return new Pipeline(result, new Stage(hashed.cuts.size() - 1, () -> hashed::read));
    }
    try (ofRows) {
      return runner.inOrder(
          SortOperator.sort(
              WindowPartitions.allKeys(window), stored.pipeline(), Long.MAX_VALUE, runner),
          result,
          sorted -> new WindowStream(window, layout, sorted, runner.memory()));
    }
  }

  private static boolean suitHashing(Batch rows, Window window, MemoryAccount memory) {
    return rows.size() <= MOST_HASHED_ROWS
        && rows.bytes() + WORK_BYTES_PER_ROW * rows.size() * (1 + window.calls().size())
            <= memory.room();
  }

  private boolean hasShortMorsels() {
    return IntStream.range(1, cuts.size())
        .allMatch(at -> cuts.get(at) - cuts.get(at - 1) <= MOST_MORSEL_ROWS);
  }

  private BatchStream read(int morsel) {
    int[] own = Arrays.copyOfRange(rowsByPartition, cuts.get(morsel), cuts.get(morsel + 1));
    Batch unsorted = rows.take(own, own.length);
    MemoryAccount part = memory.part();
    part.reserveFor(WindowPartitions.PURPOSE)
        .resize(unsorted.bytes() + WORK_BYTES_PER_ROW * own.length);
    long[] partitions = Arrays.stream(own).mapToLong(row -> partitionOfRow[row]).toArray();
    RowOrder order = new RowOrder(window.order(), layout);
    int[] sorted = RowSorter.byKey(partitions, order.sort(unsorted));
    PagedRows pages = PagedRows.of(unsorted.take(sorted, sorted.length));
    return new WindowPartitions(window, pages, layout, part).withValues();
  }
}
