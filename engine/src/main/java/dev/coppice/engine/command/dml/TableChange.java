package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.constraint.RowChange;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The rows that one statement deletes from a table, replaces in it and adds to it. Nothing changes
 * before {@link #apply}. A row that is named twice is changed as it was named first.
 */
final class TableChange implements AutoCloseable {
  private final Table table;
  private final List<Segment> segments;
  private final Set<Integer> setColumns;
  private final CommandContext context;
  private final TableLoad load;

  /** Row numbers, by their segment's place in the table. The removed include the replaced. */
  private final Map<Integer, MutableRoaringBitmap> removed = new TreeMap<>();

  private final Map<Integer, MutableRoaringBitmap> replaced = new TreeMap<>();
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation markMemory;

  /** A mark takes two bytes until marks are dense, and then each of the two sets a bit a row. */
  private final long mostMarkBytes;

  private long marked;
  private long inserted;
  private long repeats;

  /** The partition, if one is given, is that in which all written rows must belong. */
  TableChange(
      Table table,
      @Nullable PartitionRef partition,
      Set<Integer> setColumns,
      CommandContext context) {
    this.table = table;
    this.segments = table.segments();
    this.setColumns = setColumns;
    this.context = context;
    this.load = new TableLoad(table, partition, context);
    this.memory = context.newMemoryAccount();
    this.markMemory = memory.reserveFor("the ids of changed rows");
    this.mostMarkBytes = 2 * (segments.stream().mapToLong(Segment::rowCount).sum() / Byte.SIZE);
  }

  void delete(LongVector ids) {
    mark(ids, removed);
  }

  /** Deletes every row of these leaves, and reads none. */
  void deleteAll(PositionRange leaves) {
    for (int place = table.firstSegmentOf(leaves.from());
        place < table.firstSegmentOf(leaves.to());
        place++) {
      Segment segment = segments.get(place);
      removed.put(place, allBut(segment.deleted(), segment));
    }
  }

  /** Writes rows, each in place of the one with its id. Where that is NULL, the row is new. */
  void write(LongVector ids, Batch rows) {
    int[] fresh = mark(ids, removed);
    boolean allFresh = fresh.length == ids.size();
    mark(allFresh ? ids : ids.take(fresh, fresh.length), replaced);
    inserted += ids.size() - ids.withoutNulls().size();
    load.add(allFresh ? rows : rows.take(fresh, fresh.length));
  }

  /** Marks rows, and returns the positions of the ids that are NULL or were not marked before. */
  private int[] mark(LongVector ids, Map<Integer, MutableRoaringBitmap> marks) {
    int[] fresh = new int[ids.size()];
    int count = 0;
    int place = -1;
    MutableRoaringBitmap rows = new MutableRoaringBitmap();
    for (int at = 0; at < ids.size(); at++) {
      long id = ids.values()[at];
      if (!ids.isNull(at) && id >>> Integer.SIZE != place) {
        place = (int) (id >>> Integer.SIZE);
        rows = marks.computeIfAbsent(place, unused -> new MutableRoaringBitmap());
      }
      if (ids.isNull(at) || rows.checkedAdd((int) id)) {
        fresh[count++] = at;
      }
    }
    repeats += ids.size() - count;
    marked += count;
    markMemory.resizeAsFarAsFree(Math.min(mostMarkBytes, Character.BYTES * marked));
    return Arrays.copyOf(fresh, count);
  }

  /** Whether some row has been named twice. */
  boolean hasRepeats() {
    return repeats > 0;
  }

  /** How many rows are deleted, replaced or added. */
  long rowCount() {
    return inserted
        + removed.values().stream().mapToLong(MutableRoaringBitmap::getLongCardinality).sum();
  }

  /** Makes the change in the transaction, and leaves the constraints to the caller. */
  RowChange apply() {

    List<Segment> deletedRows = new ArrayList<>();
    List<Segment> replacedRows = new ArrayList<>();
    removed.forEach(
        (place, rows) -> {
          Segment segment = segments.get(place);
          MutableRoaringBitmap updated = replaced.getOrDefault(place, new MutableRoaringBitmap());
          rows.runOptimize();

          only(ImmutableRoaringBitmap.andNot(rows, updated), segment).ifPresent(deletedRows::add);
          only(updated, segment).ifPresent(replacedRows::add);
        });
    if (!removed.isEmpty()) {
      context.apply(Change.deleteRows(table, removed));
    }
    return new RowChange(
        table.name(), load.append(), deletedRows, replacedRows, setColumns, inserted > 0);
  }

  /** The segment with just these rows alive, unless they are none. */
  private static Optional<Segment> only(ImmutableRoaringBitmap rows, Segment segment) {
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(segment.withDeleted(allBut(rows, segment)));
  }

  private static MutableRoaringBitmap allBut(ImmutableRoaringBitmap rows, Segment segment) {
    return ImmutableRoaringBitmap.flip(rows, 0L, segment.rowCount());
  }

  @Override
  public void close() {
    try (memory) {
      load.close();
    }
  }
}
