package dev.coppice.engine.operator.sort;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.vector.Batch;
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
    Supplier<StableOrder> runOrder = Suppliers.memoize(() -> new StableOrder(keys, layout));
    Supplier<SortBuffer> newBuffer = () -> new SortBuffer(runOrder, memory);
    Supplier<TopN> newTopN =
        () -> new TopN(order, (int) rowsNeeded, layout, newBuffer.get(), memory);
    List<SortBuffer> buffers =
        rowsNeeded > MAX_TOP_ROWS
            ? runner.drain(input, newBuffer)
            : runner.drain(input, newTopN).stream().map(TopN::finish).toList();
    if (buffers.stream().anyMatch(buffer -> !buffer.runs().isEmpty())) {
      List<SortBuffer.Run> runs =
          runner.inParallel(buffers, SortBuffer::endRun).stream().flatMap(List::stream).toList();
      return new Pipeline(layout, new RunMerge(runs, runOrder.get(), memory).stage());
    }
    List<Batch> batches =
        buffers.stream()
            .flatMap(buffer -> buffer.waiting().stream())
            .sorted(Comparator.comparingInt(SortBuffer.Piece::morsel))
            .map(SortBuffer.Piece::rows)
            .toList();
    Batch rows = Batch.concat(layout.types(), batches);
    return new Pipeline(
        layout, Stage.of(rows, order.sort(rows), (int) Math.min(rows.size(), rowsNeeded)));
  }
}
