package dev.coppice.engine.operator.sort;

import com.google.common.base.Suppliers;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.engine.runtime.spill.SpillStore;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * One thread's rows in a sort. It keeps them as they are while there is room, and otherwise sorts
 * them into runs, which it stores.
 */
final class SortBuffer implements Sink {
  private static final int PAGES_PER_RUN = 256;

  /** The first row of each page stays in memory, which with long keys must be a small part. */
  private static final int LEAST_PAGE_ROWS = BatchSizes.orTiny(64, 2);

  /** Rows are copied into one batch, their keys ranked, and the result packed. */
  static final int COPIES = 4;

  /** The words that a radix sort moves, twice, with the row numbers and a key. */
  static final long SORT_BYTES_PER_ROW = 32;

  /** Rows that are held are copied chunk by chunk, which takes little more than they do. */
  private static final int HELD_COPIES = 2;

  /** Longer rows go into runs, whose size in bytes is bounded. */
  private static final int SHORT_ROW = 512;

  static final String PURPOSE = "a sort";

  private static final int RUN_ROWS = 1 << 17;

  /** Shorter runs would be so many that merging them reads each page over and over. */
  private static final long LEAST_RUN_BYTES = 4 << 20;

  /** With tiny sizes the runs start shorter, and double until they reach that. */
  private static final long FIRST_RUN_BYTES = BatchSizes.orTiny(4 << 20, 64);

  /** Rows in order, in pages that can be read alone, with the keys of each page's first row. */
  record Run(SpillStore.Block pages, Batch fences) {}

  record Piece(Batch rows, int morsel) {}

  // Only runs need these, and most sorts make none.
  private final Supplier<StableOrder> runOrder;
  private final Supplier<SpillStore> store;
  private final MemoryAccount.Reservation reservation;
  private final List<Piece> waiting = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private long waitingRows;
  private long waitingBytes;
  private long rowsInRuns;

  SortBuffer(Supplier<StableOrder> runOrder, MemoryAccount memory) {
    this.runOrder = runOrder;
    this.store = Suppliers.memoize(() -> new SpillStore(memory.reserveFor(PURPOSE)));
    this.reservation = memory.reserveFor(PURPOSE);
  }

  @Override
  public void accept(Batch batch, int morsel) {
    waiting.add(new Piece(batch, morsel));
    waitingRows += batch.size();
    waitingBytes += batch.bytes();
    long room = reservation.account().room();
    if (runs.isEmpty()
        && waitingBytes <= (long) SHORT_ROW * waitingRows
        && HELD_COPIES * waitingBytes <= reservation.room()) {
      reservation.resize(HELD_COPIES * waitingBytes);
    } else if (fillsRun(waitingRows, waitingBytes)) {
      endRuns();
    } else {
      reservation.resize(Math.min(room, workBytes(waitingRows, waitingBytes)));
    }
  }

  private static long workBytes(long rows, long bytes) {
    return COPIES * bytes + SORT_BYTES_PER_ROW * rows;
  }

  private boolean fillsRun(long rows, long bytes) {
    long least = Math.min(LEAST_RUN_BYTES, FIRST_RUN_BYTES << Math.min(runs.size(), 16));
    return rows >= RUN_ROWS
        || workBytes(rows, bytes) > Math.max(least, reservation.account().room());
  }

  /** Hands over the rows that are in no run. Their memory stays reserved. */
  List<Piece> takeWaiting() {
    List<Piece> taken = List.copyOf(waiting);
    waiting.clear();
    return taken;
  }

  boolean isEmpty() {
    return waiting.isEmpty() && runs.isEmpty();
  }

  List<Run> runs() {
    return runs;
  }

  /** Makes runs of the rows that are waiting, and returns all the runs. */
  List<Run> endRuns() {
    waiting.sort(Comparator.comparingInt(Piece::morsel));
    while (!waiting.isEmpty()) {
      List<Batch> pieces = new ArrayList<>();
      long rows = 0;
      long bytes = 0;
      do {
        Piece piece = waiting.get(pieces.size());
        pieces.add(StableOrder.withPositions(piece.rows, piece.morsel, rowsInRuns + rows));
        rows += piece.rows.size();
        bytes += piece.rows.bytes();
      } while (pieces.size() < waiting.size() && !fillsRun(rows, bytes));
      waiting.subList(0, pieces.size()).clear();
      rowsInRuns += rows;
      waitingBytes = Math.max(0, waitingBytes - bytes);
      addRun(pieces);
      reservation.resize(Math.min(reservation.bytes(), waitingBytes));
    }
    waitingRows = 0;
    waitingBytes = 0;
    reservation.resize(0);
    return runs;
  }

  private void addRun(List<Batch> pieces) {
    StableOrder order = runOrder.get();
    Batch all = Batch.concat(order.types(), pieces);
    pieces.clear();
    int[] sorted = order.byKeys().sort(all);
    int pageRows = Math.max(LEAST_PAGE_ROWS, (sorted.length + PAGES_PER_RUN - 1) / PAGES_PER_RUN);
    int[] firstRows = new int[(sorted.length + pageRows - 1) / pageRows];
    Arrays.setAll(firstRows, page -> sorted[page * pageRows]);
    IntFunction<Batch> pageAt =
        page -> {
          int end = Math.min(sorted.length, (page + 1) * pageRows);
          int[] rows = Arrays.copyOfRange(sorted, page * pageRows, end);
          return all.take(rows, rows.length);
        };
    SpillStore.Block pages = store.get().addBlock(firstRows.length, pageAt);
    runs.add(new Run(pages, order.keysOf(all).take(firstRows, firstRows.length).compacted()));
  }
}
