package dev.coppice.engine.sort;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Sorts a flow, in memory or not. Rows that tie keep the order that they came in. */
public final class Sorting {
  /** Beyond this many, keeping just the first rows saves too little. */
  private static final int MAX_TOP_ROWS = 1 << 16;

  private Sorting() {}

  /**
   * Runs the input, and returns its rows in order.
   *
   * @param rowsNeeded how many rows will be read at most
   */
  public static Flow sort(List<Sort.Key> keys, Flow input, long rowsNeeded, Runner runner) {
    Layout layout = input.layout();
    RowOrder order = new RowOrder(keys, layout);
    MemoryAccount memory = runner.memory();
    PlacedOrder placed = new PlacedOrder(keys, layout);
    Supplier<RunMaker> newMaker = () -> new RunMaker(placed, memory);
    List<RunMaker> makers =
        rowsNeeded > MAX_TOP_ROWS
            ? runner.drain(input, newMaker)
            : runner
                .drain(
                    input,
                    () -> new TopRows(order, (int) rowsNeeded, layout, newMaker.get(), memory))
                .stream()
                .map(TopRows::finish)
                .toList();
    if (makers.stream().allMatch(maker -> maker.runs().isEmpty())) {
      List<Batch> pieces =
          makers.stream()
              .flatMap(maker -> maker.waiting().stream())
              .sorted(Comparator.comparingInt(RunMaker.Piece::morsel))
              .map(RunMaker.Piece::rows)
              .toList();
      return inMemory(layout, Batch.concat(layout.types(), pieces), order, rowsNeeded, runner);
    }
    List<RunMaker.Run> runs =
        runner.inParallel(makers, RunMaker::endRun).stream().flatMap(List::stream).toList();
    return new Flow(layout, new RunMerge(runs, placed, runner).stage());
  }

  private static Flow inMemory(
      Layout layout, Batch rows, RowOrder order, long rowsNeeded, Runner runner) {
    int[] sorted = order.sort(rows, Rows.range(0, rows.size()), runner::checkCancelled);
    return new Flow(
        layout,
        Stage.ofRows(
            Math.min(sorted.length, rowsNeeded),
            (first, count) ->
                rows.take(Arrays.copyOfRange(sorted, (int) first, (int) first + count), count)));
  }
}
