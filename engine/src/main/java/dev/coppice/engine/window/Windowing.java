package dev.coppice.engine.window;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.hash.KeyTable;
import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.engine.sort.RowOrder;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.RowSorter;
import dev.coppice.storage.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Window}. The rows are dealt into their partitions by hashing. Each morsel is
 * then some whole partitions, which one thread sorts and computes the functions over.
 */
public final class Windowing {
  private static final int MORSEL_ROWS = 1 << 15;

  /** Row numbers, sort keys and the bounds of partitions and peers, beside a copy of the rows. */
  private static final long WORK_BYTES_PER_ROW = 64;

  private static final String PURPOSE = "a window function";

  private final Window window;
  private final Layout layout;
  private final Runner runner;
  private final Batch rows;
  private final int[] partitionOfRow;
  private final int[] rowsByPartition;

  /** Where each morsel starts in {@link #rowsByPartition}, and where the last ends. */
  private final List<Integer> cuts = new ArrayList<>(List.of(0));

  private Windowing(Window window, Flow input, Runner runner) {
    this.window = window;
    this.layout = input.layout();
    this.runner = runner;
    rows = runner.collect(input, PURPOSE);
    runner.memory().reserveFor(PURPOSE).resize(8L * rows.size());
    KeyTable partitions =
        new KeyTable(
            layout.select(window.partitionBy()).types(), runner.memory().reserveFor(PURPOSE));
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
    Windowing windowing = new Windowing(window, input, runner);
    Stream<DataType> added =
        window.calls().stream()
            .map(call -> WindowFunction.typeOf(call, input.layout(), runner.memory()));
    Layout result =
        new Layout(
            Stream.concat(
                    input.layout().variables().stream(),
                    window.calls().stream().map(call -> call.call().output()))
                .toList(),
            Stream.concat(input.layout().types().stream(), added).toList());
    return new Flow(result, new Stage(windowing.cuts.size() - 1, () -> windowing::read));
  }

  private BatchStream read(int morsel) {
    int[] own = Arrays.copyOfRange(rowsByPartition, cuts.get(morsel), cuts.get(morsel + 1));
    Batch unsorted = rows.take(own, own.length);
    MemoryAccount.Reservation reservation = runner.memory().reserveFor(PURPOSE);
    reservation.resize(unsorted.bytes() + WORK_BYTES_PER_ROW * own.length);

    long[] partitions = Arrays.stream(own).mapToLong(row -> partitionOfRow[row]).toArray();
    RowOrder order = new RowOrder(window.order(), layout);
    int[] sorted =
        RowSorter.byKey(
            partitions, order.sort(unsorted, Rows.range(0, own.length), runner::checkCancelled));
    SortedRows ordered =
        new SortedRows(
            unsorted.take(sorted, sorted.length),
            Rows.take(partitions, sorted, sorted.length),
            layout,
            window.order());
    List<WindowFunction> functions =
        window.calls().stream().map(call -> WindowFunction.of(call, ordered, runner)).toList();

    return new BatchStream() {
      private int next;

      @Override
      public @Nullable Batch next() {
        int first = next;
        int count = Math.min(Batch.TARGET_SIZE, ordered.size() - first);
        if (count == 0) {
          functions.forEach(WindowFunction::release);
          reservation.resize(0);
          return null;
        }
        next += count;
        return ordered
            .batch()
            .slice(first, count)
            .plus(functions.stream().map(function -> function.values(first, count)).toList());
      }
    };
  }
}
