package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.sort.SortOperator;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window over partitions that are too long for one thread, or for memory. They are
 * sorted as for ORDER BY, unless they are in order already. Any thread then computes any pages.
 */
final class LongPartitions {
  private static final int MORSEL_PAGES = BatchSizes.orTiny(64, 2);

  /** The first row of each partition, and of each group of peers if a call needs them. */
  private record Marks(RowMarks partitions, @Nullable RowMarks peers) {}

  private final WindowColumns columns;
  private final PipelineRunner runner;
  private final List<Sort.Key> byPartition;

  /** The columns of the sorted rows. */
  private final BatchLayout read;

  private final PageStore ofSorted;

  LongPartitions(WindowColumns columns, PipelineRunner runner) {
    this.columns = columns;
    this.runner = runner;
    byPartition =
        columns.window().partitionBy().stream()
            .map(key -> new Sort.Key(key, false, false))
            .toList();
    read = columns.readWith(columns.needsPeers() ? columns.keys() : columns.window().partitionBy());
    ofSorted = new PageStore(read, runner);
  }

  /** The result for some whole partitions. */
  Stage compute(List<Page> pages) {
    WindowPartitions rows =
        marked(pages, columns.stored(), columns.window().order())
            .map(marks -> inOrder(pages, marks))
            .orElseGet(() -> sorted(pages));
    List<WindowFunction.Prepared> prepared = rows.prepare();
    int pageCount = rows.pages().pageCount();
    // Each thread would hold the values of all the rows before its own.
    boolean isSerial =
        columns.window().calls().stream()
            .anyMatch(call -> WindowAggregate.holdsPartitions(call, rows));
    int perMorsel = isSerial ? pageCount : MORSEL_PAGES;
    return new Stage(
        (pageCount + perMorsel - 1) / perMorsel,
        () -> {
          MemoryAccount own = runner.memory().part();
          WindowPartitions.Reader reader = rows.using(own).reader(prepared);
          return MorselReader.of(
              at -> reader.read(at * perMorsel, Math.min(pageCount, (at + 1) * perMorsel)),
              own::close);
        });
  }

  private WindowPartitions inOrder(List<Page> pages, Marks marks) {
    if (columns.window().partitionBy().isEmpty()) {
      return partitions(columns.stored(), pages, marks);
    }
    // The pages of a bucket are of any length.
    return partitions(
        read,
        ofSorted.write(PageStore.read(columns.stored(), pages).select(read.variables())),
        marks);
  }

  private WindowPartitions sorted(List<Page> pages) {
    Window window = columns.window();
    List<Sort.Key> keys = Stream.concat(byPartition.stream(), window.order().stream()).toList();
    Pipeline rows = PageStore.read(columns.stored(), pages);
    List<Page> sorted =
        runner.releasingAfter(
            inner ->
                ofSorted.write(
                    SortOperator.sort(keys, rows, Long.MAX_VALUE, inner).select(read.variables())));
    return partitions(
        read,
        sorted,
        marked(sorted, read, columns.needsPeers() ? window.order() : List.of()).orElseThrow());
  }

  private WindowPartitions partitions(BatchLayout layout, List<Page> pages, Marks marks) {
    return new WindowPartitions(
        columns, layout, pages, marks.partitions(), marks.peers(), runner.memory());
  }

  /** Finds where partitions and peers start, unless the rows turn out not to be in order. */
  private Optional<Marks> marked(List<Page> pages, BatchLayout layout, List<Sort.Key> order) {
    PagedRows positions = PagedRows.of(pages);
    MemoryAccount memory = runner.memory().part();
    RowMarks.Builder partitions = new RowMarks.Builder(positions.size(), memory);
    RowMarks.Builder peers = new RowMarks.Builder(positions.size(), memory);
    partitions.mark(0);
    peers.mark(0);
    Neighbours ofPartitions = new Neighbours(byPartition, layout);
    Neighbours ofPeers = new Neighbours(order, layout);
    AtomicBoolean inOrder = new AtomicBoolean(true);
    IntConsumer markMorsel =
        morsel -> {
          int from = morsel * MORSEL_PAGES;
          Batch before = from == 0 || !inOrder.get() ? null : pages.get(from - 1).rows().get();
          for (int page = from;
              page < Math.min(pages.size(), from + MORSEL_PAGES) && inOrder.get();
              page++) {
            YieldPoint.pass();
            Batch rows = pages.get(page).rows().get();
            byte[] major = ofPartitions.compare(before, rows);
            byte[] signs = ofPeers.compare(before, rows);
            if (!byPartition.isEmpty()) {
              partitions.mark(positions.startOf(page), major);
            }
            if (!rises(major, signs)) {
              inOrder.set(false);
            } else if (columns.needsPeers()) {
              peers.mark(positions.startOf(page), signs);
            }
            before = rows;
          }
        };
    if (!byPartition.isEmpty() || !order.isEmpty()) {
      MorselReader marker = morsel -> BatchStream.steps(1, only -> markMorsel.accept(morsel));
      int morsels = (pages.size() + MORSEL_PAGES - 1) / MORSEL_PAGES;
      runner.<Sink>drain(
          new Pipeline(BatchLayout.EMPTY, new Stage(morsels, () -> marker)),
          () -> (batch, morsel) -> {});
    }
    if (!inOrder.get()) {
      memory.close();
      return Optional.empty();
    }
    return Optional.of(new Marks(partitions.build(), columns.needsPeers() ? peers.build() : null));
  }

  /** Lets the major signs overrule the others, and returns whether none of those is negative. */
  private static boolean rises(byte[] major, byte[] signs) {
    int all = 0;
    for (int row = 0; row < signs.length; row++) {
      signs[row] = (byte) (major[row] | (signs[row] & ((major[row] & 1) - 1)));
      all |= signs[row];
    }
    return all >= 0;
  }
}
