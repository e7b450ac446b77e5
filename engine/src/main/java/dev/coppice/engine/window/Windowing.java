package dev.coppice.engine.window;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.hash.KeyTable;
import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.schedule.LongStep;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.engine.sort.RowOrder;
import dev.coppice.engine.sort.Sorting;
import dev.coppice.engine.spill.PagedRows;
import dev.coppice.engine.spill.StoredRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.RowSorter;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One run of a {@link Window}. Rows that are few enough are dealt into their partitions by hashing;
 * each morsel is then some whole partitions, which one thread sorts and computes the functions
 * over. More rows are sorted as a whole, and pass through a {@link WindowStream}.
 */
public final class Windowing {
  private static final int MORSEL_ROWS = Sizes.orTiny(1 << 15, 3);
  private static final int MOST_HASHED_ROWS = 1 << 20;

  /** A morsel is sorted in one go, which cannot be stopped. */
  private static final int MOST_MORSEL_ROWS = 1 << 17;

  /** Row numbers and sort keys, and for each call its states. */
  private static final long WORK_BYTES_PER_ROW = 64;

  private final Window window;
  private final Layout layout;
  private final MemoryAccount memory;
  private final Batch rows;
  private final int[] partitionOfRow;
  private final int[] rowsByPartition;

  /** Where each morsel starts in {@link #rowsByPartition}, and where the last ends. */
  private final List<Integer> cuts = new ArrayList<>(List.of(0));

  private Windowing(Window window, Layout layout, Batch rows, MemoryAccount memory) {
    this.window = window;
    this.layout = layout;
    this.memory = memory;
    this.rows = rows;
    memory.reserveFor(SortedRows.PURPOSE).resize(8L * rows.size());
    KeyTable partitions =
        new KeyTable(
            layout.select(window.partitionBy()).types(), memory.reserveFor(SortedRows.PURPOSE));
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

  public static Flow compute(Window window, Flow input, Runner runner) {
    Layout layout = input.layout();
    Layout result =
        layout.plus(
            new Layout(
                window.calls().stream().map(call -> call.call().output()).toList(),
                window.calls().stream()
                    .map(call -> WindowFunction.typeOf(call, layout, runner.memory()))
                    .toList()));
    MemoryAccount ofRows = runner.memory().part();
    StoredRows stored = StoredRows.of(input, runner, ofRows, SortedRows.PURPOSE);
    Batch rows = stored.inMemory().filter(all -> suitHashing(all, window, ofRows)).orElse(null);
    Windowing hashed =
        rows == null
            ? null
            : LongStep.run(
                rows.size(), ofRows.control(), () -> new Windowing(window, layout, rows, ofRows));
    if (hashed != null && hashed.hasShortMorsels()) {
      return new Flow(result, new Stage(hashed.cuts.size() - 1, () -> hashed::read));
    }
    try (ofRows) {
      return runner.inOrder(
          Sorting.sort(SortedRows.allKeys(window), stored.flow(), Long.MAX_VALUE, runner),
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
    part.reserveFor(SortedRows.PURPOSE).resize(unsorted.bytes() + WORK_BYTES_PER_ROW * own.length);
    long[] partitions = Arrays.stream(own).mapToLong(row -> partitionOfRow[row]).toArray();
    RowOrder order = new RowOrder(window.order(), layout);
    int[] sorted =
        RowSorter.byKey(
            partitions, order.sort(unsorted, Rows.range(0, own.length), memory.control()::check));
    PagedRows pages = PagedRows.of(unsorted.take(sorted, sorted.length));
    return new SortedRows(window, pages, layout, part).withValues();
  }
}
