package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.aggregate.HashAggregation;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Projection;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import java.util.List;
import java.util.Optional;

/** Computes aggregates of whole partitions as GROUP BY does, and looks each row's group up. */
final class PartitionTotals {
  private static final int SAMPLED_PAGES = 16;

  /** Of the hash table, beside its keys. */
  private static final long BYTES_PER_GROUP = 64;

  private PartitionTotals() {}

  /** The result, unless the partitions are so many that buckets of them do better. */
  static Optional<Pipeline> of(
      WindowColumns columns, List<Page> pages, ExpressionCompiler compiler, PipelineRunner runner) {
    if (pages.isEmpty() || areMostlyDistinct(columns, pages, runner.memory())) {
      return Optional.empty();
    }
    Window window = columns.window();
    List<Variable> keys = window.partitionBy();
    BatchLayout layout = columns.withConstants(columns.stored());
    Pipeline rows =
        PageStore.read(columns.stored(), pages).map(layout, () -> columns::withConstants);
    Aggregate grouping =
        Aggregate.of(window.input(), keys, window.calls().stream().map(WindowCall::call).toList());
    MemoryAccount memory = runner.memory().part();
    Batch groups =
        runner
            .releasingAfter(
                inner ->
                    MaterializedRows.of(
                        HashAggregation.aggregate(
                            grouping, Projection.identity(rows, compiler), inner),
                        inner,
                        memory,
                        WindowPartitions.PURPOSE))
            .inMemory()
            .orElse(null);
    if (groups == null
        || (groups.size() > 1
            && groups.bytes() + BYTES_PER_GROUP * groups.size() > memory.room())) {
      memory.close();
      return Optional.empty();
    }
    KeyTable table =
        new KeyTable(layout.select(keys).types(), memory.reserveFor(WindowPartitions.PURPOSE));
    int[] ids = table.insert(groups.select(RowNumbers.range(0, keys.size())));
    Batch totals =
        groups
            .select(RowNumbers.range(keys.size(), window.calls().size()))
            .take(RowSorter.bySlot(ids, new int[ids.length + 1]), ids.length);
    int[] keyPositions = layout.positionsOf(keys);
    int[] passed = layout.positionsOf(columns.passed());
    return Optional.of(
        rows.map(
            columns.result(),
            () -> {
              KeyTable.Finder finder = table.finder();
              return batch ->
                  batch
                      .select(passed)
                      .plus(
                          totals
                              .take(finder.find(batch.select(keyPositions)), batch.size())
                              .columns());
            }));
  }

  /** Judges by pages from all over the rows. */
  private static boolean areMostlyDistinct(
      WindowColumns columns, List<Page> pages, MemoryAccount memory) {
    if (pages.size() < 4 * SAMPLED_PAGES) {
      return false;
    }
    List<Variable> keys = columns.window().partitionBy();
    KeyTable table =
        new KeyTable(
            columns.stored().select(keys).types(), memory.reserveFor(WindowPartitions.PURPOSE));
    long rows = 0;
    for (int at = 0; at < SAMPLED_PAGES; at++) {
      Batch page = pages.get(pages.size() / SAMPLED_PAGES * at).rows().get();
      table.insert(page.select(columns.stored().positionsOf(keys)));
      rows += page.size();
    }
    int distinct = table.size();
    table.release();
    return distinct > rows * 4 / 5;
  }
}
