package dev.coppice.engine.command.dml;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.constraint.RowChange;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.UpdateColumns;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.write.ColumnUpdater;
import dev.coppice.storage.write.TableWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * The rows that one statement deletes from a table, replaces in it and adds to it. Nothing changes
 * before {@link #apply}. A row that is named twice is changed as it was named first.
 *
 * <p>Where many rows of a segment are updated, only the columns that are set are written anew.
 * Otherwise the rows are deleted, and their new versions inserted.
 */
final class TableChange implements AutoCloseable {
  private final Table table;
  private final List<Segment> segments;

  /** Ascending. */
  private final List<Integer> setColumns;

  private final CommandContext context;
  private final TableLoad load;
  private final MemoryAccount memory;
  private final ChangedRows changed;
  private final PendingUpdates updates;
  private long inserted;

  /** The working types at which new rows are written, once they have been chosen. */
  private @Nullable List<DataType> rowTypes;

  /** The partition, if one is given, is that in which all written rows must belong. */
  TableChange(
      Table table,
      @Nullable PartitionRef partition,
      Set<Integer> setColumns,
      CommandContext context) {
    this.table = table;
    this.segments = table.segments();
    this.setColumns = setColumns.stream().sorted().toList();
    this.context = context;
    this.load = new TableLoad(table, partition, context);
    this.memory = context.newMemoryAccount();
    this.changed = new ChangedRows(table, memory);
    this.updates = new PendingUpdates(memory);
  }

  void delete(LongVector ids) {
    changed.mark(ids, false);
  }

  /** Deletes every row of these leaves, and reads none. */
  void deleteAll(PositionRange leaves) {
    for (int place = table.firstSegmentOf(leaves.from());
        place < table.firstSegmentOf(leaves.to());
        place++) {
      changed.deleteAll(place, segments.get(place));
    }
  }

  /** Writes whole rows in place of those with these ids. It excludes {@link #update}. */
  void replace(LongVector ids, Batch rows) {
    load.add(only(changed.mark(ids, true), rows));
  }

  /** Takes new values for the columns that are set, none of which decides a row's partition. */
  void update(LongVector ids, Batch values) {
    int[] fresh = changed.mark(ids, true);
    Batch kept = only(fresh, values);
    for (int at = 0; at < setColumns.size(); at++) {
      TableWriter.checkNotNull(table, setColumns.get(at), kept.column(at));
    }
    updates.add(fresh.length == ids.size() ? ids : ids.take(fresh, fresh.length), kept);
  }

  /**
   * Adds rows. Beside {@link #update}s they share segments with values that have yet to be read.
   */
  void insert(Batch rows, boolean besideUpdates) {
    inserted += rows.size();
    if (!besideUpdates || setColumns.isEmpty()) {
      load.add(rows);
      return;
    }
    if (rowTypes == null) {
      rowTypes = rowTypes(position -> rows.column(position).type().scale(), segments);
    }
    List<Vector> columns = new ArrayList<>();
    for (DataType type : rowTypes) {
      Vector values = rows.column(columns.size());
      columns.add(setColumns.contains(columns.size()) ? values : atScaleOf(type, values));
    }
    load.add(new Batch(columns, rows.size()));
  }

  private static Batch only(int[] positions, Batch rows) {
    return positions.length == rows.size() ? rows : rows.take(positions, positions.length);
  }

  /** Types that hold the statement's values, and the other columns' values in some segments. */
  private List<DataType> rowTypes(IntUnaryOperator scaleOfValues, List<Segment> sources) {
    return IntStream.range(0, table.columns().size())
        .mapToObj(
            at ->
                typeFor(
                    at,
                    scaleOfValues.applyAsInt(at),
                    setColumns.contains(at) ? List.of() : sources))
        .toList();
  }

  private DataType typeFor(int position, int scale, List<Segment> sources) {
    int stored = table.workingType(position, sources).scale();
    return table.columns().get(position).type().narrowedToScale(Math.max(scale, stored));
  }

  private static Vector atScaleOf(DataType type, Vector values) {
    return type.isDecimal() && type.scale() != values.type().scale()
        ? Conversions.widen(values, type)
        : values;
  }

  /** Whether some row has been named twice. */
  boolean hasRepeats() {
    return changed.hasRepeats();
  }

  /** How many rows are deleted, replaced or added. */
  long rowCount() {
    return inserted + changed.count();
  }

  /** Makes the change in the transaction, and leaves the constraints to the caller. */
  RowChange apply() {
    Map<Integer, Map<Integer, SegmentColumn>> newColumns = writeUpdates();
    Map<Integer, MutableRoaringBitmap> removed = new HashMap<>();
    Map<Long, Map<String, UpdateColumns.Update>> inPlace = new HashMap<>();
    List<Segment> deleted = new ArrayList<>();
    List<Segment> replaced = new ArrayList<>();
    List<Segment> updated = new ArrayList<>();
    changed
        .bySegment()
        .forEach(
            (place, marks) -> {
              Segment segment = segments.get(place);
              marks.deleted().runOptimize();
              marks.replaced().runOptimize();
              addOnly(marks.deleted(), segment, deleted);
              addOnly(marks.replaced(), segment, replaced);
              Map<Integer, SegmentColumn> columns = newColumns.get(place);
              if (columns == null) {
                removed.put(place, ImmutableRoaringBitmap.or(marks.deleted(), marks.replaced()));
              } else {
                removed.put(place, marks.deleted());
                inPlace
                    .computeIfAbsent(table.holderOf(place).id(), id -> new HashMap<>())
                    .put(
                        segment.file().name(), new UpdateColumns.Update(marks.replaced(), columns));
                addOnly(marks.replaced(), segment.withUpdated(columns), updated);
              }
            });
    if (!removed.values().stream().allMatch(MutableRoaringBitmap::isEmpty)) {
      context.apply(Change.deleteRows(table, removed));
    }
    if (!inPlace.isEmpty()) {
      context.apply(new UpdateColumns(table.name(), inPlace));
    }
    return new RowChange(
        table.name(),
        load.append(),
        updated,
        deleted,
        replaced,
        Set.copyOf(setColumns),
        inserted > 0);
  }

  /**
   * Returns the new columns of the segments that are updated in place, and loads the other rows.
   */
  private Map<Integer, Map<Integer, SegmentColumn>> writeUpdates() {
    NavigableMap<Integer, PendingUpdates.OfSegment> pending = updates.finish();
    Map<Integer, Map<Integer, SegmentColumn>> newColumns = new HashMap<>();
    if (pending.isEmpty()) {
      return newColumns;
    }
    List<Integer> started = new ArrayList<>();
    try (PooledWriteResources resources = context.newWriteResources();
        ColumnUpdater updater =
            new ColumnUpdater(table, setColumns, context.dataFiles(), resources)) {
      pending.forEach(
          (place, values) -> {
            Segment segment = segments.get(place);
            int count = requireNonNull(changed.bySegment().get(place)).replaced().getCardinality();
            if (updater.tryStart(
                segment, count, values.bytes(), () -> valuesFor(segment, values))) {
              started.add(place);
              context.control().progress().noteWritten(count);
            }
          });
      updater.finish().forEach(columns -> newColumns.put(started.get(newColumns.size()), columns));
    }
    pending.keySet().removeAll(newColumns.keySet());
    if (!pending.isEmpty()) {
      loadWholeRows(pending);
    }
    return newColumns;
  }

  private ColumnUpdater.NewValues valuesFor(Segment segment, PendingUpdates.OfSegment pending) {
    Batch rows = pending.whole();
    List<Vector> columns = new ArrayList<>();
    for (int position : setColumns) {
      Vector values = rows.column(1 + columns.size());
      columns.add(atScaleOf(typeFor(position, values.type().scale(), List.of(segment)), values));
    }
    return new ColumnUpdater.NewValues(PendingUpdates.rowsOf(rows), columns);
  }

  private void loadWholeRows(NavigableMap<Integer, PendingUpdates.OfSegment> pending) {
    List<DataType> types =
        rowTypes != null
            ? rowTypes
            : rowTypes(position -> 0, pending.keySet().stream().map(segments::get).toList());
    RowCompleter completer = new RowCompleter(table, setColumns, context.dataFiles());
    pending.forEach(
        (place, values) -> completer.complete(segments.get(place), values, types, load::add));
  }

  /** Adds the segment with just these rows alive, unless they are none. */
  private static void addOnly(ImmutableRoaringBitmap rows, Segment segment, List<Segment> list) {
    if (!rows.isEmpty()) {
      list.add(segment.withOnly(rows));
    }
  }

  @Override
  public void close() {
    try (memory) {
      load.close();
    }
  }
}
