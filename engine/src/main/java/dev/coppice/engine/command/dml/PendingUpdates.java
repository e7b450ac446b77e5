package dev.coppice.engine.command.dml;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.SpillStore;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * The new values of updated rows, by segment. They wait, on disk if need be, until it is known how
 * many rows of each segment change.
 */
final class PendingUpdates {
  /** Rows are sorted by segment this many at a time, so that the parts do not get too small. */
  private static final int SCATTER_ROWS = BatchSizes.orTiny(1 << 16, 3);

  private static final long SCATTER_BYTES = 2 << 20;

  /** Rows of one segment. Each part has their ids, ascending, and then the values. */
  static final class OfSegment {
    private final List<Supplier<Batch>> parts = new ArrayList<>();
    private long bytes;

    List<Supplier<Batch>> parts() {
      return parts;
    }

    long bytes() {
      return bytes;
    }

    /** All the parts as one. Any thread may ask. */
    Batch whole() {
      return inOrder(parts.stream().map(Supplier::get).toList());
    }
  }

  private final SpillStore store;
  private final NavigableMap<Integer, OfSegment> bySegment = new TreeMap<>();
  private final List<Batch> unscattered = new ArrayList<>();
  private int unscatteredRows;
  private long unscatteredBytes;

  PendingUpdates(MemoryAccount memory) {
    this.store = new SpillStore(memory.reserveFor("the values of updated rows"));
  }

  void add(LongVector ids, Batch values) {
    Batch rows = new Batch(List.of(ids), ids.size()).plus(values.columns());
    unscattered.add(rows);
    unscatteredRows += rows.size();
    unscatteredBytes += rows.bytes();
    if (unscatteredRows >= SCATTER_ROWS || unscatteredBytes >= SCATTER_BYTES) {
      scatter();
    }
  }

  /** By the segment's place in the table. */
  NavigableMap<Integer, OfSegment> finish() {
    scatter();
    return bySegment;
  }

  private void scatter() {
    if (unscattered.isEmpty()) {
      return;
    }
    Batch rows = inOrder(unscattered);
    unscattered.clear();
    unscatteredRows = 0;
    unscatteredBytes = 0;
    long[] ids = ((LongVector) rows.column(0)).values();
    for (int from = 0, to = 0; from < rows.size(); from = to) {
      int place = ChangedRows.placeOf(ids[from]);
      while (to < rows.size() && ChangedRows.placeOf(ids[to]) == place) {
        to++;
      }
      Batch part = rows.slice(from, to - from).compacted();
      OfSegment pending = bySegment.computeIfAbsent(place, unused -> new OfSegment());
      pending.parts.add(store.add(part));
      pending.bytes += part.bytes();
    }
  }

  private static Batch inOrder(List<Batch> batches) {
    Batch all = Batch.concat(batches.get(0).types(), batches);
    long[] ids = ((LongVector) all.column(0)).values();
    for (int row = 1; row < all.size(); row++) {
      if (ids[row] < ids[row - 1]) {
        return all.take(
            RowSorter.ascending(all.column(0), RowNumbers.range(0, all.size())), all.size());
      }
    }
    return all;
  }

  /** The numbers in their segment of a part's rows. */
  static int[] rowsOf(Batch part) {
    long[] ids = ((LongVector) part.column(0)).values();
    int[] rows = new int[part.size()];
    for (int at = 0; at < rows.length; at++) {
      rows[at] = (int) ids[at];
    }
    return rows;
  }
}
