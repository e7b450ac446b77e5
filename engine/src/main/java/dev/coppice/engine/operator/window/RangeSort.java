package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Sorts rows that are stored already, and so can be sampled first. They go into buckets by ranges
 * of the first key, and each bucket is sorted once, in the cache. Rows that tie keep their order.
 */
final class RangeSort {
  private static final int BUCKETS = PartitionedBatch.BUCKETS;
  private static final int LEAST_ROWS = BatchSizes.orTiny(1 << 17, 8);
  private static final int SAMPLES = 16 * BUCKETS;

  /** A key of which one in so many rows have the same value leaves buckets that are too long. */
  private static final int SKEW = BatchSizes.orTiny(12, 2);

  private RangeSort() {}

  /** The rows in order, unless some range would be too long for one thread. */
  static Optional<Pipeline> of(
      List<Sort.Key> keys,
      BatchLayout layout,
      List<Page> pages,
      List<Variable> wanted,
      PipelineRunner runner) {
    long rowCount = PageStore.rowsIn(pages);
    if (rowCount < LEAST_ROWS
        || !ShortPartitions.fit(
            2 * rowCount / BUCKETS, 2 * PageStore.bytesIn(pages) / BUCKETS, runner)) {
      return Optional.empty();
    }
    AbbreviatedKey key = new AbbreviatedKey(keys.get(0), layout);
    long[] sample = sample(key, pages, runner);
    int run = sample.length / SKEW;
    if (IntStream.range(run, sample.length).anyMatch(at -> sample[at] == sample[at - run])) {
      return Optional.empty();
    }
    long[] starts = new long[BUCKETS];
    Arrays.setAll(starts, bucket -> sample[bucket * sample.length / BUCKETS] >> 1);
    MemoryAccount memory = runner.memory().part();
    List<List<Page>> buckets =
        new PageStore(layout, rows -> bucketsOf(key.of(rows), starts), runner.using(memory))
            .repartition(pages);
    if (!buckets.stream()
        .allMatch(
            each -> ShortPartitions.fit(PageStore.rowsIn(each), PageStore.bytesIn(each), runner))) {
      memory.close();
      return Optional.empty();
    }
    List<List<Page>> morsels = ShortPartitions.joined(buckets, runner);
    RowOrder order = new RowOrder(keys, layout);
    MorselReader reader =
        morsel -> {
          List<Batch> pieces = morsels.get(morsel).stream().map(page -> page.rows().get()).toList();
          Batch rows = Batch.concat(layout.types(), pieces);
          MemoryAccount.Reservation held = memory.reserveFor(WindowPartitions.PURPOSE);
          held.resizeAsFarAsFree(ShortPartitions.workBytes(rows.size(), rows.bytes()));
          return Stage.of(rows.select(layout.positionsOf(wanted)), order.sort(rows), rows.size())
              .onOneThread()
              .atEnd(() -> held.resize(0));
        };
    return Optional.of(
        new Pipeline(layout.select(wanted), new Stage(morsels.size(), () -> reader)));
  }

  /** Some keys from pages all over the rows, sorted. */
  private static long[] sample(AbbreviatedKey key, List<Page> pages, PipelineRunner runner) {
    int count = Math.min(pages.size(), Math.max(8, Math.min(BUCKETS, pages.size() / 16)));
    List<Page> chosen =
        IntStream.range(0, count)
            .mapToObj(at -> pages.get((int) ((long) at * pages.size() / count)))
            .toList();
    List<long[]> samples =
        runner.inParallel(
            chosen,
            page -> {
              long[] all = key.of(page.rows().get());
              long[] some = new long[Math.min(all.length, SAMPLES / count)];
              Arrays.setAll(some, at -> all[(int) ((long) at * all.length / some.length)]);
              return some;
            });
    return samples.stream().flatMapToLong(Arrays::stream).sorted().toArray();
  }

  /** A binary search for all rows at once. Keys are halved, so that no difference overflows. */
  private static int[] bucketsOf(long[] keys, long[] starts) {
    int[] buckets = new int[keys.length];
    for (int step = BUCKETS / 2; step > 0; step /= 2) {
      for (int row = 0; row < keys.length; row++) {
        buckets[row] += step & ~(int) (((keys[row] >> 1) - starts[buckets[row] + step]) >> 63);
      }
    }
    return buckets;
  }
}
