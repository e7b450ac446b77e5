package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One run of a {@link Window}. Rows are hashed into buckets of whole partitions. One thread sorts
 * and computes each short bucket ({@link ShortPartitions}), and all threads each long one ({@link
 * LongPartitions}). Aggregates of whole partitions need no order ({@link PartitionTotals}).
 *
 * <p>Each morsel of the result's first stage has whole partitions, so that a window above can go on
 * with them as they are.
 */
public final class WindowOperator {

  /** So many rows are never worth dividing among threads. */
  private static final int FEW_ROWS = BatchSizes.orTiny(1 << 16, 6);

  /** A bucket with one in so many of the rows has a long partition, which no hash would split. */
  private static final int SKEW = 16;

  private final WindowColumns columns;
  private final long rankLimit;
  private final ExpressionCompiler compiler;
  private final PipelineRunner runner;
  private final ShortPartitions shortOnes;
  private final LongPartitions longOnes;
  private final List<List<Page>> shortBuckets = new ArrayList<>();
  private final List<Stage> longBuckets = new ArrayList<>();

  /** By how often their rows have been hashed. Rows are read from one and written to the next. */
  private final List<PageStore> stores = new ArrayList<>();

  private WindowOperator(
      WindowColumns columns, long rankLimit, ExpressionCompiler compiler, PipelineRunner runner) {
    this.compiler = compiler;
    this.columns = columns;
    this.rankLimit = rankLimit;
    this.runner = runner;
    shortOnes = new ShortPartitions(columns, rankLimit, runner.memory());
    longOnes = new LongPartitions(columns, runner);
  }

  /**
   * Runs the input, unless the window {@linkplain Window#sharesPartitions shares its partitions}.
   *
   * @param rankLimit the value of {@link Window#rankLimit}, or else the greatest long
   */
  public static Pipeline compute(
      Window window,
      long rankLimit,
      Pipeline input,
      ExpressionCompiler compiler,
      PipelineRunner runner) {
    WindowColumns columns = new WindowColumns(window, input.layout(), runner.memory());
    WindowOperator operator = new WindowOperator(columns, Math.max(1, rankLimit), compiler, runner);
    Pipeline rows = columns.withoutConstants(input);
    return new Pipeline(
        columns.result(), window.sharesPartitions() ? operator.resume(rows) : operator.start(rows));
  }

  private List<Stage> start(Pipeline rows) {
    Window window = columns.window();
    if (window.onlyTotalsPartitions()) {
      List<Page> pages = new PageStore(columns.stored(), runner).write(rows);
      Optional<Pipeline> totals = PartitionTotals.of(columns, pages, compiler, runner);
      if (totals.isPresent()) {
        return Stream.concat(Stream.of(shortStage()), totals.get().stages().stream()).toList();
      }
      partition(PageStore.read(columns.stored(), pages));
    } else {
      partition(LeadingRows.of(window, rankLimit, rows, runner));
    }
    return Stream.concat(Stream.of(shortStage()), longBuckets.stream()).toList();
  }

  /** Goes on with the buckets of the window below, and partitions only its long ones again. */
  private List<Stage> resume(Pipeline rows) {
    Stage below = rows.stages().get(0);
    Stage first =
        new Stage(
            below.morselCount(),
            () -> {
              MorselReader reader = below.readers().get();
              return MorselReader.of(
                  morsel -> shortOnes.compute(reader.read(morsel)), reader::close);
            });
    List<Stage> others =
        start(new Pipeline(rows.layout(), rows.stages().subList(1, rows.stages().size())));
    // A window above may take the first stage as it is, and must partition all the others.
    return Stream.concat(Stream.of(first), others.stream()).toList();
  }

  private void partition(Pipeline rows) {
    divide(store(0).partition(rows, pages -> isShort(pages, 0)), 0);
  }

  private PageStore store(int depth) {
    if (depth == stores.size()) {
      int[] keys = columns.stored().positionsOf(columns.window().partitionBy());
      Function<Batch, int[]> hash = rows -> PartitionedBatch.bucketsOf(rows.select(keys), depth);
      stores.add(new PageStore(columns.stored(), keys.length == 0 ? null : hash, runner));
    }
    return stores.get(depth);
  }

  /** Tells the short buckets from the long, and hashes again those that are just too full. */
  private void divide(List<List<Page>> buckets, int depth) {
    long total = buckets.stream().mapToLong(PageStore::rowsIn).sum();
    List<List<Page>> large = new ArrayList<>();
    for (List<Page> bucket : buckets) {
      if (!bucket.isEmpty()) {
        (isShort(bucket, total) ? shortBuckets : large).add(bucket);
      }
    }
    for (List<Page> bucket : large) {
      if (PageStore.rowsIn(bucket) > total / SKEW) {
        longBuckets.add(longOnes.compute(bucket));
      } else {
        divide(store(depth + 1).repartition(bucket), depth + 1);
      }
    }
  }

  /** Whether one thread has room for a bucket, and would not keep the others waiting. */
  private boolean isShort(List<Page> bucket, long rowsOfAll) {
    long rows = PageStore.rowsIn(bucket);
    long share = Math.min(1 << 22, rowsOfAll / (4L * runner.threads()));
    return rows <= Math.max(FEW_ROWS, share)
        && ShortPartitions.fit(rows, PageStore.bytesIn(bucket), runner);
  }

  /** The longest buckets come first, so that the threads end together. */
  private Stage shortStage() {
    List<List<Page>> morsels = ShortPartitions.joined(shortBuckets, runner);
    morsels.sort(Comparator.comparingLong(PageStore::rowsIn).reversed());
    MorselReader reader = morsel -> shortOnes.compute(PageStore.read(morsels.get(morsel)));
    return new Stage(morsels.size(), () -> reader);
  }
}
