package dev.coppice.engine.operator.sort;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Sorts a pipeline, in memory or not. Rows that tie keep the order that they came in. */
public final class SortOperator {
  /** Beyond this many, keeping just the first rows saves too little. */
  private static final int MAX_TOP_ROWS = 1 << 20;

  private SortOperator() {}

  /**
   * Runs the input, and returns its rows in order.
   *
   * @param rowsNeeded how many rows will be read at most
   */
  public static Pipeline sort(
      List<Sort.Key> keys, Pipeline input, long rowsNeeded, PipelineRunner runner) {
    return sort(keys, input, rowsNeeded, thresholdFor(keys), runner);
  }

  /** The same, offering a threshold the first key of the last row that is needed so far. */
  public static Pipeline sort(
      List<Sort.Key> keys,
      Pipeline input,
      long rowsNeeded,
      Threshold threshold,
      PipelineRunner runner) {
    BatchLayout layout = input.layout();
    MemoryAccount memory = runner.memory();
    Supplier<StableOrder> runOrder = Suppliers.memoize(() -> new StableOrder(keys, layout));
    Supplier<SortBuffer> newBuffer = () -> new SortBuffer(runOrder, memory);
    if (!isTopN(keys, rowsNeeded)) {
      return sorted(runner.drain(input, newBuffer), keys, layout, rowsNeeded, runner);
    }
    List<TopN> tops = new ArrayList<>();
    threshold.tightenBy(() -> TopN.pool(tops));
    runner.drain(
        input,
        () -> {
          tops.add(new TopN(keys, (int) rowsNeeded, layout, threshold, newBuffer.get(), memory));
          return tops.get(tops.size() - 1);
        });
    return TopN.firstRows(tops)
        .map(rows -> new Pipeline(layout, Stage.of(rows)))
        .orElseGet(
            () -> sorted(runner.inParallel(tops, TopN::finish), keys, layout, rowsNeeded, runner));
  }

  /** Whether a sort keeps only the first rows, and so has a threshold to offer. */
  public static boolean isTopN(List<Sort.Key> keys, long rowsNeeded) {
    return rowsNeeded <= MAX_TOP_ROWS && !keys.isEmpty();
  }

  public static Threshold thresholdFor(List<Sort.Key> keys) {
    return keys.isEmpty()
        ? new Threshold(false, false)
        : new Threshold(keys.get(0).descending(), keys.get(0).nullsFirst());
  }

  private static Pipeline sorted(
      List<SortBuffer> buffers,
      List<Sort.Key> keys,
      BatchLayout layout,
      long rowsNeeded,
      PipelineRunner runner) {
    if (buffers.stream().anyMatch(buffer -> !buffer.runs().isEmpty())) {
      List<SortBuffer.Run> runs =
          runner.inParallel(buffers, SortBuffer::endRuns).stream().flatMap(List::stream).toList();
      return new Pipeline(
          layout, new RunMerge(runs, new StableOrder(keys, layout), runner.memory()).stage());
    }
    List<Batch> batches =
        buffers.stream()
            .flatMap(buffer -> buffer.takeWaiting().stream())
            .sorted(Comparator.comparingInt(SortBuffer.Piece::morsel))
            .map(SortBuffer.Piece::rows)
            .collect(Collectors.toCollection(ArrayList::new));
    RowOrder order = new RowOrder(keys, layout);
    if (batches.stream().mapToLong(Batch::size).sum() > 2L * SampleSort.CHUNK_ROWS) {
      return new Pipeline(layout, SampleSort.sort(batches, order, layout.types(), runner));
    }
    Batch rows = Batch.concat(layout.types(), batches);
    return new Pipeline(
        layout, Stage.of(rows, order.sort(rows), (int) Math.min(rows.size(), rowsNeeded)));
  }
}
