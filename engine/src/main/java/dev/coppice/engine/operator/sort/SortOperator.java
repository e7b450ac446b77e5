package dev.coppice.engine.operator.sort;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Sorts a pipeline, in memory or not. Rows that tie keep the order that they came in. */
public final class SortOperator {
  /** Beyond this many, keeping just the first rows saves too little. */
  private static final int MAX_TOP_ROWS = 1 << 16;

  private SortOperator() {}

  /**
   * Runs the input, and returns its rows in order.
   *
   * @param rowsNeeded how many rows will be read at most
   */
  public static Pipeline sort(
      List<Sort.Key> keys, Pipeline input, long rowsNeeded, PipelineRunner runner) {
    BatchLayout layout = input.layout();
    RowOrder order = new RowOrder(keys, layout);
    MemoryAccount memory = runner.memory();
    StableOrder placed = new StableOrder(keys, layout);
    Supplier<RunGenerator> newMaker = () -> new RunGenerator(placed, memory);
    List<RunGenerator> makers =
        rowsNeeded > MAX_TOP_ROWS
            ? runner.drain(input, newMaker)
            : runner
                .drain(
                    input, () -> new TopN(order, (int) rowsNeeded, layout, newMaker.get(), memory))
                .stream()
                .map(TopN::finish)
                .toList();
    if (makers.stream().allMatch(maker -> maker.runs().isEmpty())) {
      List<Batch> pieces =
          makers.stream()
              .flatMap(maker -> maker.waiting().stream())
              .sorted(Comparator.comparingInt(RunGenerator.Piece::morsel))
              .map(RunGenerator.Piece::rows)
              .toList();
      return inMemory(layout, Batch.concat(layout.types(), pieces), order, rowsNeeded);
    }
    List<RunGenerator.Run> runs =
        runner.inParallel(makers, RunGenerator::endRun).stream().flatMap(List::stream).toList();
    return new Pipeline(layout, new RunMerge(runs, placed, runner).stage());
  }

  private static Pipeline inMemory(
      BatchLayout layout, Batch rows, RowOrder order, long rowsNeeded) {
    int[] sorted = order.sort(rows, RowNumbers.range(0, rows.size()));
    return new Pipeline(
        layout,
        Stage.ofRows(
            Math.min(sorted.length, rowsNeeded),
            (first, count) ->
                rows.take(Arrays.copyOfRange(sorted, (int) first, (int) first + count), count)));
  }
}
