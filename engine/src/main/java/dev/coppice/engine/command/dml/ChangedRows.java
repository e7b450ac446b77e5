package dev.coppice.engine.command.dml;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.LongVector;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** The rows of a table that a statement deletes or replaces. Each is marked at most once. */
final class ChangedRows {
  /** Row numbers in one segment. The two have none in common. */
  record Marks(MutableRoaringBitmap deleted, MutableRoaringBitmap replaced) {
    Marks() {
      this(new MutableRoaringBitmap(), new MutableRoaringBitmap());
    }

    int last() {
      return Math.max(
          deleted.isEmpty() ? -1 : deleted.last(), replaced.isEmpty() ? -1 : replaced.last());
    }
  }

  private final NavigableMap<Integer, Marks> bySegment = new TreeMap<>();
  private final MemoryAccount.Reservation memory;

  /** A mark takes two bytes until marks are dense, and then each of the two sets a bit a row. */
  private final long mostBytes;

  private long count;
  private boolean hasRepeats;

  ChangedRows(Table table, MemoryAccount account) {
    this.memory = account.reserveFor("the ids of changed rows");
    this.mostBytes = 2 * (table.rowCount() / Byte.SIZE);
  }

  /** The place in {@link Table#segments} of the segment that has the row with this id. */
  static int placeOf(long id) {
    return (int) (id >>> Integer.SIZE);
  }

  /** By the segment's place. */
  NavigableMap<Integer, Marks> bySegment() {
    return bySegment;
  }

  long count() {
    return count;
  }

  /** Whether some row has been named twice. */
  boolean hasRepeats() {
    return hasRepeats;
  }

  void deleteAll(int place, Segment segment) {
    MutableRoaringBitmap rows = segment.liveRowNumbers().toMutableRoaringBitmap();
    bySegment.put(place, new Marks(rows, new MutableRoaringBitmap()));
    count += segment.liveRows();
  }

  /** Marks rows, and returns the positions of the ids that were not marked before. None is NULL. */
  int[] mark(LongVector ids, boolean replaces) {
    long[] values = ids.values();
    int[] rows = new int[ids.size()];
    int[] fresh = new int[ids.size()];
    int found = 0;
    for (int from = 0, to; from < ids.size(); from = to) {
      int place = placeOf(values[from]);
      Marks marks = bySegment.computeIfAbsent(place, unused -> new Marks());
      MutableRoaringBitmap own = replaces ? marks.replaced() : marks.deleted();
      MutableRoaringBitmap other = replaces ? marks.deleted() : marks.replaced();
      boolean ascending = true;
      for (to = from; to < ids.size() && placeOf(values[to]) == place; to++) {
        rows[to] = (int) values[to];
        ascending &= to == from || rows[to] > rows[to - 1];
      }
      // A scan gives its rows in order, and then none can be a repeat.
      boolean allFresh = to - from > 1 && ascending && rows[from] > marks.last();
      if (allFresh) {
        own.addN(rows, from, to - from);
      }
      for (int at = from; at < to; at++) {
        if (allFresh || (!other.contains(rows[at]) && own.checkedAdd(rows[at]))) {
          fresh[found++] = at;
        }
      }
    }
    hasRepeats |= found < ids.size();
    count += found;
    memory.resizeAsFarAsFree(Math.min(mostBytes, Character.BYTES * count));
    return found == fresh.length ? fresh : Arrays.copyOf(fresh, found);
  }
}
