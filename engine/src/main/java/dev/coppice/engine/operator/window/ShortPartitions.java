package dev.coppice.engine.operator.window;

import com.google.common.primitives.Ints;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Computes a window over whole partitions that one thread holds in memory. A counting sort brings
 * each partition together. It keeps the order that the rows came in, which is often the one wanted.
 */
final class ShortPartitions {
  /** Row numbers and sort keys. */
  private static final long WORK_BYTES_PER_ROW = 48;

  /** So many rows mostly show that all are not in order. */
  private static final int FIRST_LOOK = 128;

  private static final Variable PARTITION = new Variable(-2, "partition", DataType.BIGINT);

  private final WindowColumns columns;
  private final Window window;
  private final BatchLayout layout;
  private final long rankLimit;
  private final MemoryAccount memory;

  ShortPartitions(WindowColumns columns, long rankLimit, MemoryAccount memory) {
    this.columns = columns;
    this.window = columns.window();
    this.layout = columns.stored();
    this.rankLimit = rankLimit;
    this.memory = memory;
  }

  /** The rows are there as they came, in one batch, and sorted. */
  static long workBytes(long rows, long bytes) {
    return 3 * bytes + WORK_BYTES_PER_ROW * rows;
  }

  /** The result for some whole partitions, in any order. */
  BatchStream compute(BatchStream input) {
    List<Batch> batches = new ArrayList<>();
    return input
        .map(
            batch -> {
              batches.add(batch);
              return Batch.EMPTY;
            })
        .then(
            () -> {
              Batch rows = Batch.concat(layout.types(), batches);
              batches.clear();
              return rows.size() == 0 ? BatchStream.NONE : compute(rows);
            });
  }

  private BatchStream compute(Batch all) {
    MemoryAccount own = memory.part();
    own.reserveFor(WindowPartitions.PURPOSE).resizeAsFarAsFree(workBytes(all.size(), all.bytes()));
    KeyTable table =
        new KeyTable(
            layout.select(window.partitionBy()).types(), own.reserveFor(WindowPartitions.PURPOSE));
    int[] ids = table.insert(all.select(layout.positionsOf(window.partitionBy())));
    int[] starts = new int[table.size() + 1];
    table.release();
    Batch rows = all;
    if (LeadingRows.applies(window, rankLimit) && rankLimit < all.size() / (starts.length - 1)) {
      int[] leading =
          new LeadingRows(window, (int) rankLimit, layout).among(all, ids, starts.length - 1);
      rows = all.take(leading, leading.length);
      ids = RowNumbers.take(ids, leading, leading.length);
    }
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
    return sorted.reader(sorted.prepare()).read(0, pages.size()).atEnd(own::close);
  }

  /** The rows by partition, and then in the window's order. It fills in where partitions start. */
  private int[] sort(Batch rows, int[] ids, int[] starts) {
    int[] order = RowSorter.bySlot(ids, starts);
    if (window.order().isEmpty()) {
      return order;
    }
    BatchLayout keyLayout = layout.select(columns.orderKeys());
    Batch keys = rows.select(layout.positionsOf(keyLayout.variables()));
    Neighbours neighbours = new Neighbours(window.order(), keyLayout);
    int direction =
        direction(neighbours, keys.take(order, Math.min(FIRST_LOOK, order.length)), starts);
    if (direction != 0 && order.length > FIRST_LOOK) {
      direction = direction(neighbours, keys.take(order, order.length), starts);
    }
    if (direction == 0) {
      List<Sort.Key> all = new ArrayList<>(List.of(new Sort.Key(PARTITION, false, false)));
      all.addAll(window.order());
      Vector partitions = new GroupIds(ids, starts.length - 1).asColumn();
      return new RowOrder(all, keyLayout.plus(PARTITION)).sort(keys.plus(List.of(partitions)));
    }
    for (int at = 1; direction < 0 && at < starts.length; at++) {
      Ints.reverse(order, starts[at - 1], starts[at]);
    }
    return order;
  }

  /** 1 if each partition is in order, -1 if each is in reverse with no ties, and otherwise 0. */
  private static int direction(Neighbours neighbours, Batch keys, int[] starts) {
    byte[] signs = neighbours.compare(null, keys);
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
