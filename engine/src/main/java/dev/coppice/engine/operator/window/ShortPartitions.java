package dev.coppice.engine.operator.window;

import com.google.common.primitives.Ints;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Computes a window over whole partitions that one thread holds in memory. A counting sort brings
 * each partition together. It keeps the order that the rows came in, which is often the one wanted.
 */
final class ShortPartitions {
  /** Buckets are joined up to so many rows. */
  private static final int MORSEL_ROWS = BatchSizes.orTiny(1 << 15, 5);

  /** A thread may work with so much, however little is free. */
  private static final long FEW_BYTES = BatchSizes.orTiny(1 << 20, 2 << 10);

  /** Row numbers and sort keys. */
  private static final long WORK_BYTES_PER_ROW = 48;

  /** So many rows mostly show that all are not in order. */
  private static final int FIRST_LOOK = 128;

  private static final Variable PARTITION = new Variable(-2, "partition", DataType.BIGINT);

  private final WindowColumns columns;
  private final Window window;

  /** The columns that are still needed once the partitions are numbered. */
  private final BatchLayout layout;

  private final long rankLimit;
  private final MemoryAccount memory;

  /** Buckets have keys of much the same kind, so a small hash table is handed on to the next. */
  private final Queue<KeyTable> spareTables = new ConcurrentLinkedQueue<>();

  ShortPartitions(WindowColumns columns, long rankLimit, MemoryAccount memory) {
    this.columns = columns;
    this.window = columns.window();
    this.layout = columns.readWith(columns.orderKeys());
    this.rankLimit = rankLimit;
    this.memory = memory;
  }

  /** The rows are there as they came, in one batch, and sorted. */
  static long workBytes(long rows, long bytes) {
    return 3 * bytes + WORK_BYTES_PER_ROW * rows;
  }

  /** Whether each thread has room to sort so many rows. */
  static boolean fit(long rows, long bytes, PipelineRunner runner) {
    return workBytes(rows, bytes) <= Math.max(FEW_BYTES, runner.memory().room() / runner.threads());
  }

  /** Joins neighbouring buckets that are too small to be morsels. */
  static List<List<Page>> joined(List<List<Page>> buckets, PipelineRunner runner) {
    List<List<Page>> morsels = new ArrayList<>();
    long rows = 0;
    long bytes = 0;
    for (List<Page> bucket : buckets) {
      rows += PageStore.rowsIn(bucket);
      bytes += PageStore.bytesIn(bucket);
      if (morsels.isEmpty() || rows > MORSEL_ROWS || !fit(rows, bytes, runner)) {
        morsels.add(new ArrayList<>());
        rows = PageStore.rowsIn(bucket);
        bytes = PageStore.bytesIn(bucket);
      }
      morsels.get(morsels.size() - 1).addAll(bucket);
    }
    return morsels;
  }

  /** The result for some whole partitions, in any order. */
  BatchStream compute(BatchStream input) {
    MemoryAccount own = memory.part();
    MemoryAccount.Reservation held = own.reserveFor(WindowPartitions.PURPOSE);
    BatchLayout stored = columns.stored();
    KeyTable table =
        new KeyTable(
            stored.select(window.partitionBy()).types(), own.reserveFor(WindowPartitions.PURPOSE));

    Optional.ofNullable(spareTables.poll()).ifPresent(table::succeed);
    int[] keys = stored.positionsOf(window.partitionBy());
    int[] kept = stored.positionsOf(layout.variables());
    List<Batch> batches = new ArrayList<>();
    List<int[]> ids = new ArrayList<>();
    return input
        .map(
            batch -> {
              ids.add(table.insert(batch.select(keys)));
              batches.add(batch.select(kept));
              return Batch.EMPTY;
            })
        .then(
            () -> {
              Batch rows = Batch.concat(layout.types(), batches);
              int[] partitions = Ints.concat(ids.toArray(int[][]::new));
              batches.clear();
              ids.clear();

              int count = table.size();
              table.release();
              if (count <= MORSEL_ROWS) {
                spareTables.add(table);
              }
              held.resizeAsFarAsFree(workBytes(rows.size(), rows.bytes()));
              return count == 0 ? BatchStream.NONE : compute(rows, partitions, count, own);
            })
        .atEnd(own::close);
  }

  private BatchStream compute(Batch rows, int[] ids, int partitions, MemoryAccount own) {
    if (LeadingRows.applies(window, rankLimit) && rankLimit < rows.size() / partitions) {
      int[] leading = new LeadingRows(window, (int) rankLimit, layout).among(rows, ids, partitions);
      rows = rows.take(leading, leading.length);
      ids = RowNumbers.take(ids, leading, leading.length);
    }
    int[] starts = new int[partitions + 1];
    int[] order = sort(rows, ids, starts);
    BatchLayout read = columns.readWith(columns.needsPeers() ? columns.orderKeys() : List.of());
    Batch wanted = rows.select(layout.positionsOf(read.variables()));
    List<Page> pages = new ArrayList<>();
    for (int from = 0; from < order.length; from += Batch.TARGET_SIZE) {
      YieldPoint.pass();
      int[] some =
          Arrays.copyOfRange(order, from, Math.min(order.length, from + Batch.TARGET_SIZE));
      pages.add(Page.of(wanted.take(some, some.length)));
    }
    RowMarks peers = columns.needsPeers() ? peers(pages, read, marks(starts, own)) : null;
    WindowPartitions sorted =
        new WindowPartitions(columns, read, pages, marks(starts, own).build(), peers, own);
    return sorted.reader(sorted.prepare()).read(0, pages.size());
  }

  /** The rows by partition, and then in the window's order. It fills in where partitions start. */
  private int[] sort(Batch rows, int[] ids, int[] starts) {
    int[] order = RowSorter.bySlot(ids, starts);
    if (window.order().isEmpty()) {
      return order;
    }
    Neighbours neighbours = new Neighbours(window.order(), layout);
    int[] first = Arrays.copyOf(order, Math.min(FIRST_LOOK, order.length));
    int direction = direction(neighbours.compare(rows, first), starts);
    if (direction != 0 && order.length > FIRST_LOOK) {
      direction = direction(neighbours.compare(rows, order), starts);
    }
    if (direction == 0) {
      List<Sort.Key> all =
          Plans.concat(List.of(new Sort.Key(PARTITION, false, false)), window.order());
      Vector partitions = new GroupIds(ids, starts.length - 1).asColumn();
      return new RowOrder(all, layout.plus(PARTITION)).sort(rows.plus(List.of(partitions)));
    }
    for (int at = 1; direction < 0 && at < starts.length; at++) {
      Ints.reverse(order, starts[at - 1], starts[at]);
    }
    return order;
  }

  /** 1 if each partition is in order, -1 if each is in reverse with no ties, and otherwise 0. */
  private static int direction(byte[] signs, int[] starts) {
    int partitions = 0;
    for (; starts[partitions] < signs.length; partitions++) {
      signs[starts[partitions]] = 0;
    }
    int falls = 0;
    for (byte sign : signs) {
      falls += sign >>> 31;
    }
    return falls == 0 ? 1 : falls == signs.length - partitions ? -1 : 0;
  }

  private static RowMarks.Builder marks(int[] starts, MemoryAccount memory) {
    RowMarks.Builder marks = new RowMarks.Builder(starts[starts.length - 1], memory);
    for (int at = 0; at < starts.length - 1; at++) {
      marks.mark(starts[at]);
    }
    return marks;
  }

  private RowMarks peers(List<Page> pages, BatchLayout read, RowMarks.Builder partitions) {
    Neighbours neighbours = new Neighbours(window.order(), read);
    Batch before = null;
    int first = 0;
    for (Page page : pages) {
      Batch rows = page.rows().get();
      partitions.mark(first, neighbours.compare(before, rows));
      before = rows;
      first += rows.size();
    }
    return partitions.build();
  }
}
