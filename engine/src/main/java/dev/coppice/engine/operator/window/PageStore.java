package dev.coppice.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.MorselReader;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.engine.runtime.spill.PartitionedBatch;
import dev.coppice.engine.runtime.spill.RowBuckets;
import dev.coppice.engine.runtime.spill.SpillStore;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of pipelines in pages, in memory while there is room and then on disk. Rows keep
 * their order, whichever threads bring them. No page may be read while more rows are being written.
 */
final class PageStore {
  private static final int MORSEL_ROWS = BatchSizes.orTiny(1 << 17, 8);

  /** A morsel with less would leave too little in each bucket. */
  private static final int LEAST_SCATTERED_ROWS = MORSEL_ROWS / 4;

  private static final long LEAST_SCATTERED_BYTES = 2 << 20;
  private static final long PAGE_BYTES = 1 << 18;

  /** Beyond this, pages are packed, which spares memory and the garbage collector. */
  private static final long UNPACKED_BYTES = 4 << 20;

  /** Rows of one morsel: some pages in order, or a page for each bucket. */
  private record Chunk(int morsel, List<Page> pages, boolean isScattered) {}

  private final BatchLayout layout;
  private final @Nullable Function<Batch, int[]> bucketsOf;
  private final PipelineRunner runner;
  private final MemoryAccount.Reservation held;

  /** One for each thread. */
  private final List<Writer> writers = new ArrayList<>();

  /** A store that does not partition. */
  PageStore(BatchLayout layout, PipelineRunner runner) {
    this(layout, null, runner);
  }

  /** The function gives the bucket of each row. Without one, all rows are one bucket. */
  PageStore(BatchLayout layout, @Nullable Function<Batch, int[]> bucketsOf, PipelineRunner runner) {
    this.layout = layout;
    this.bucketsOf = bucketsOf;
    this.runner = runner;
    this.held = runner.memory().reserveFor(WindowPartitions.PURPOSE);
  }

  static long rowsIn(List<Page> pages) {
    return pages.stream().mapToLong(Page::size).sum();
  }

  static long bytesIn(List<Page> pages) {
    return pages.stream().mapToLong(Page::bytes).sum();
  }

  static BatchStream read(List<Page> pages) {
    Iterator<Page> each = pages.iterator();
    return () -> each.hasNext() ? each.next().rows().get() : null;
  }

  /** The rows of some pages, in morsels that are each worth partitioning. */
  static Pipeline read(BatchLayout layout, List<Page> pages) {
    List<List<Page>> morsels = new ArrayList<>();
    for (int from = 0, to = 1; from < pages.size(); from = to++) {
      int rows = pages.get(from).size();
      for (; to < pages.size() && rows + pages.get(to).size() <= MORSEL_ROWS; to++) {
        rows += pages.get(to).size();
      }
      morsels.add(pages.subList(from, to));
    }
    return readMorsels(layout, morsels);
  }

  private static Pipeline readMorsels(BatchLayout layout, List<List<Page>> morsels) {
    MorselReader reader = morsel -> read(morsels.get(morsel)).flatMap(BatchStream::slicing);
    return new Pipeline(layout, new Stage(morsels.size(), () -> reader));
  }

  /** The rows in pages of at most a batch's size. */
  List<Page> write(Pipeline rows) {
    return drain(rows, false).stream().flatMap(chunk -> chunk.pages().stream()).toList();
  }

  /**
   * Puts rows into their buckets. If all the rows are few, they may stay one bucket.
   *
   * @param isFew whether some pages need no partitioning
   */
  List<List<Page>> partition(Pipeline rows, Predicate<List<Page>> isFew) {
    List<Chunk> chunks = drain(rows, false);
    if (chunks.stream().noneMatch(Chunk::isScattered)) {
      List<Page> pages = chunks.stream().flatMap(chunk -> chunk.pages().stream()).toList();
      if (bucketsOf == null || isFew.test(pages)) {
        return List.of(pages);
      }
    }
    // Short morsels are scattered only now, together with their neighbours.
    List<Chunk> scattered = new ArrayList<>();
    List<List<Page>> rest = new ArrayList<>();
    long joined = MORSEL_ROWS;
    for (Chunk chunk : chunks) {
      if (chunk.isScattered()) {
        scattered.add(new Chunk(rest.size(), chunk.pages(), true));
        joined = MORSEL_ROWS;
        continue;
      }
      joined += rowsIn(chunk.pages());
      if (joined > MORSEL_ROWS) {
        rest.add(new ArrayList<>());
        joined = rowsIn(chunk.pages());
      }
      rest.get(rest.size() - 1).addAll(chunk.pages());
    }
    scattered.addAll(
        new PageStore(layout, bucketsOf, runner).drain(readMorsels(layout, rest), true));
    scattered.sort(Comparator.comparingInt(Chunk::morsel));
    return byBucket(scattered);
  }

  /** Puts rows that are stored elsewhere into their buckets. */
  List<List<Page>> repartition(List<Page> pages) {
    return byBucket(drain(read(layout, pages), true));
  }

  private static List<List<Page>> byBucket(List<Chunk> scattered) {
    return IntStream.range(0, PartitionedBatch.BUCKETS)
        .mapToObj(
            at ->
                scattered.stream()
                    .map(chunk -> chunk.pages().get(at))
                    .filter(page -> page.size() > 0)
                    .toList())
        .toList();
  }

  private List<Chunk> drain(Pipeline rows, boolean scattersAll) {
    Iterator<Integer> numbers = IntStream.iterate(0, at -> at + 1).iterator();
    List<Writer> used = runner.drain(rows, () -> writer(numbers.next()).start(scattersAll));
    return runner.inParallel(used, Writer::finish).stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(Chunk::morsel))
        .toList();
  }

  private Writer writer(int number) {
    if (number == writers.size()) {
      writers.add(new Writer());
    }
    return writers.get(number);
  }

  /** One thread's chunks. */
  private final class Writer implements Sink {
    private final SpillStore store = new SpillStore(held);
    private final List<Batch> waiting = new ArrayList<>();
    private @Nullable RowBuckets buckets;
    private List<Chunk> chunks = List.of();
    private boolean scattersAll;
    private boolean scattersMorsel;
    private int lastMorsel;
    private int waitingRows;
    private long waitingBytes;
    private long pagedBytes;

    Writer start(boolean always) {
      chunks = new ArrayList<>();
      scattersAll = always;
      return this;
    }

    @Override
    public void accept(Batch batch, int morsel) {
      if (morsel != lastMorsel) {
        finish();
        lastMorsel = morsel;
      }
      waiting.add(batch);
      waitingRows += batch.size();
      waitingBytes += batch.bytes();
      if (bucketsOf == null) {
        if (waitingRows >= Batch.TARGET_SIZE / 2 || waitingBytes >= PAGE_BYTES) {
          writePages();
        }
      } else if (scattersAll
          || scattersMorsel
          || waitingRows >= LEAST_SCATTERED_ROWS
          || waitingBytes >= LEAST_SCATTERED_BYTES) {
        scattersMorsel = true;
        waiting.forEach(each -> buckets().accept(each, morsel));
        clear();
      }
    }

    List<Chunk> finish() {
      if (scattersMorsel) {
        buckets().finish();
        scattersMorsel = false;
      } else if (!waiting.isEmpty()) {
        writePages();
      }
      return chunks;
    }

    private RowBuckets buckets() {
      if (buckets == null) {
        buckets =
            new RowBuckets(
                layout.types(),
                requireNonNull(bucketsOf),
                runner.memory(),
                WindowPartitions.PURPOSE);
        buckets.asPages(pages -> chunks.add(new Chunk(lastMorsel, pages, true)));
      }
      return buckets;
    }

    private void writePages() {
      Batch rows = Batch.concat(layout.types(), waiting);
      pagedBytes += waitingBytes;
      long rowBytes = 1 + waitingBytes / rows.size();
      clear();
      int pageRows = (int) Math.min(Batch.TARGET_SIZE, 1 + PAGE_BYTES / rowBytes);
      List<Page> pages = new ArrayList<>();
      for (int from = 0; from < rows.size(); from += pageRows) {
        Batch page = rows.slice(from, Math.min(pageRows, rows.size() - from));
        pages.add(new Page(page.size(), rowBytes * page.size(), keep(page)));
      }
      chunks.add(new Chunk(lastMorsel, pages, false));
    }

    private Supplier<Batch> keep(Batch page) {
      if (pagedBytes <= UNPACKED_BYTES) {
        return store.add(page.compacted());
      }
      SpillStore.Block block = store.addBlock(1, only -> page);
      return () -> block.read(0);
    }

    private void clear() {
      waiting.clear();
      waitingRows = 0;
      waitingBytes = 0;
    }
  }
}
