package dev.coppice.engine.operator.window;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.sort.SortOperator;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Computes a window over partitions that are too long for one thread, or for memory. They are
 * sorted on all threads, unless they are in order already. Any thread then computes any pages.
 */
final class LongPartitions {
  private static final int MORSEL_PAGES = BatchSizes.orTiny(64, 2);

  private final WindowColumns columns;
  private final Window window;
  private final PipelineRunner runner;

  /** For the sorted rows, by their columns. */
  private final Map<BatchLayout, PageStore> stores = new HashMap<>();

  LongPartitions(WindowColumns columns, PipelineRunner runner) {
    this.columns = columns;
    this.window = columns.window();
    this.runner = runner;
  }

  /** The result for some whole partitions. */
  Stage compute(List<Page> pages) {
    WindowPartitions rows = sorted(pages);
    List<WindowFunction.Prepared> prepared = rows.prepare();
    int pageCount = rows.pages().pageCount();
    // Each thread would hold the values of all the rows before its own.
    boolean isSerial =
        window.calls().stream().anyMatch(call -> WindowAggregate.holdsPartitions(call, rows));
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

  private WindowPartitions sorted(List<Page> pages) {
    List<Sort.Key> byPartition =
        window.partitionBy().stream().map(key -> new Sort.Key(key, false, false)).toList();
    Survey given = new Survey(pages, columns.stored(), byPartition, window.order());
    Pipeline rows = PageStore.read(columns.stored(), pages);
    if (given.isInOrder && byPartition.isEmpty()) {
      return given.over(columns.stored(), pages);
    } else if (given.isInOrder) {
      // The pages of a bucket are of any length.
      BatchLayout read = columns.readWith(List.of());
      return given.over(read, write(rows.select(read.variables())));
    }
    given.memory.close();
    List<Sort.Key> major = given.isOnePartition ? List.of() : byPartition;
    List<Sort.Key> minor = columns.needsPeers() ? window.order() : List.of();
    List<Sort.Key> keys = Plans.concat(major, window.order());
    BatchLayout read = readWith(Plans.concat(major, minor));
    BatchLayout needed = readWith(keys);
    Function<PipelineRunner, Pipeline> sort =
        inner ->
            RangeSort.of(keys, needed, select(pages, needed), read.variables(), inner)
                .orElseGet(
                    () ->
                        SortOperator.sort(
                                keys, rows.select(needed.variables()), Long.MAX_VALUE, inner)
                            .select(read.variables()));
    List<Page> sorted = runner.releasingAfter(inner -> write(sort.apply(inner)));
    return new Survey(sorted, read, major, minor).over(read, sorted);
  }

  private List<Page> select(List<Page> pages, BatchLayout wanted) {
    int[] positions = columns.stored().positionsOf(wanted.variables());
    return pages.stream()
        .map(page -> new Page(page.size(), page.bytes(), () -> page.rows().get().select(positions)))
        .toList();
  }

  private BatchLayout readWith(List<Sort.Key> keys) {
    return columns.readWith(keys.stream().map(Sort.Key::column).toList());
  }

  private List<Page> write(Pipeline rows) {
    return stores
        .computeIfAbsent(rows.layout(), layout -> new PageStore(layout, runner))
        .write(rows);
  }

  /** Marks where partitions and peers start, on all threads, for as long as rows are in order. */
  private final class Survey {
    private final MemoryAccount memory = runner.memory().part();
    private final List<Page> pages;
    private final PagedRows positions;
    private final Neighbours ofPartitions;
    private final Neighbours ofPeers;
    private final RowMarks.Builder partitions;
    private final RowMarks.Builder peers;
    private volatile boolean isInOrder = true;
    private volatile boolean isOnePartition = true;

    Survey(List<Page> pages, BatchLayout layout, List<Sort.Key> major, List<Sort.Key> minor) {
      this.pages = pages;
      positions = PagedRows.of(pages);
      ofPartitions = new Neighbours(major, layout);
      ofPeers = new Neighbours(minor, layout);
      partitions = new RowMarks.Builder(positions.size(), memory);
      peers = new RowMarks.Builder(columns.needsPeers() ? positions.size() : 1, memory);
      partitions.mark(0);
      peers.mark(0);
      if (!major.isEmpty() || !minor.isEmpty()) {
        int perTask = 1 + (int) ((long) Stage.MORSEL_ROWS * pages.size() / positions.size());
        runner.inParallel(
            Lists.partition(
                IntStream.range(0, pages.size()).boxed().toList(),
                BatchSizes.orTiny(4 * perTask, 2)),
            some -> mark(some, !major.isEmpty()));
      }
    }

    /** Returns whether it had to look at all these pages. */
    private boolean mark(List<Integer> numbers, boolean hasPartitions) {
      Batch before = null;
      for (int page : numbers) {
        if (!isInOrder && !(hasPartitions && isOnePartition)) {
          return false;
        }
        YieldPoint.pass();
        before = before == null && page > 0 ? pages.get(page - 1).rows().get() : before;
        Batch rows = pages.get(page).rows().get();
        byte[] major = ofPartitions.compare(before, rows);
        major[0] = page == 0 ? 0 : major[0];
        if (hasPartitions && Arrays.mismatch(major, new byte[major.length]) >= 0) {
          isOnePartition = false;
          partitions.mark(positions.startOf(page), major);
        }
        if (isInOrder) {
          byte[] signs = ofPeers.compare(before, rows);
          if (!rises(major, signs)) {
            isInOrder = false;
          } else if (columns.needsPeers()) {
            peers.mark(positions.startOf(page), signs);
          }
        }
        before = rows;
      }
      return true;
    }

    /** The same rows, in these pages. */
    WindowPartitions over(BatchLayout layout, List<Page> rows) {
      checkState(isInOrder, "a window's rows are not sorted");
      return new WindowPartitions(
          columns,
          layout,
          rows,
          partitions.build(),
          columns.needsPeers() ? peers.build() : null,
          memory);
    }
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
