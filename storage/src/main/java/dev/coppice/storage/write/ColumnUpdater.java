package dev.coppice.storage.write;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes some columns of segments anew, with other values in some rows. Each column gets a file of
 * its own, which the next update of the column frees whole.
 */
public final class ColumnUpdater implements AutoCloseable {
  // What writing costs, in values of a column of numbers.
  private static final int TEXT_COST = 6;
  private static final int INDEX_COST = 4;
  private static final int FILE_COST = 30_000;

  /** A row that is deleted and inserted also costs later scans, and a merge. */
  private static final int MOVE_FACTOR = 2;

  private static final int PIECE_ROWS = 8192;

  /**
   * New values for some rows of a segment.
   *
   * @param rows ascending
   * @param columns at working scales that are enough for the segment's other rows too
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record NewValues(int[] rows, List<Vector> columns) {}

  private record Task(long bytes, Supplier<Map<Integer, SegmentColumn>> work) {}

  private final Table table;
  private final List<Integer> positions;
  private final DataFiles files;
  private final WriteResources resources;
  private final WriteTasks<Map<Integer, SegmentColumn>> tasks;

  /** Held back, so that the caller can run it if no other follows. */
  private @Nullable Task last;

  /** For the columns at these positions of the table. */
  public ColumnUpdater(
      Table table, List<Integer> positions, DataFiles files, WriteResources resources) {
    this.table = table;
    this.positions = positions;
    this.files = files;
    this.resources = resources;
    this.tasks = new WriteTasks<>(resources);
  }

  /**
   * Starts to update a segment, unless it costs less to delete and insert the rows, or the columns
   * would not fit in memory.
   *
   * @param bytes the size of the new values, which some thread will ask for
   */
  public boolean tryStart(Segment segment, int rowCount, long bytes, Supplier<NewValues> values) {
    if (!repays(segment, rowCount)) {
      return false;
    }
    long perColumn = SegmentWriter.workingBytes(segment.rowCount()) + 2 * mostTextIn(segment);
    long needed = 2 * bytes + perColumn;
    long room = Math.min(resources.room(), 2 * SegmentWriter.MAX_BYTES);
    if (needed > room) {
      return false;
    }
    int helpers =
        (int)
            Math.min(
                Math.min(resources.threads(), positions.size()) - 1, (room - needed) / perColumn);
    if (last != null) {
      tasks.start(last.bytes(), last.work());
    }
    last = new Task(needed + helpers * perColumn, () -> update(segment, values.get(), helpers));
    return true;
  }

  private boolean repays(Segment segment, int rowCount) {
    long ofAll = IntStream.range(0, table.columns().size()).mapToLong(this::costOf).sum();
    long ofSet = positions.stream().mapToLong(this::costOf).sum();
    // The other columns would have to be read, here and there, as well as written.
    long ofMove = ofSet + 2 * (ofAll - ofSet);
    return (positions.size() - 1L) * FILE_COST + segment.rowCount() * ofSet
        <= MOVE_FACTOR * ofMove * rowCount;
  }

  private int costOf(int position) {
    return (isText(position) ? TEXT_COST : 1)
        + (table.indexOn(position).isEmpty() ? 0 : INDEX_COST);
  }

  private boolean isText(int position) {
    return table.columns().get(position).type().isText();
  }

  private long mostTextIn(Segment segment) {
    if (positions.stream().noneMatch(this::isText)) {
      return 0;
    }
    try (OpenSegment open = new OpenSegment(segment, files)) {
      return positions.stream()
          .filter(this::isText)
          .mapToLong(position -> open.column(position).textBytesPerRow() * segment.rowCount())
          .max()
          .orElse(0);
    }
  }

  /** The new columns of each segment that was started, in turn. */
  public List<Map<Integer, SegmentColumn>> finish() {
    if (last != null) {
      tasks.runLast(last.bytes(), last.work());
      last = null;
    }
    return tasks.awaitAll();
  }

  private Map<Integer, SegmentColumn> update(Segment segment, NewValues values, int helpers) {
    List<SegmentColumn> written =
        SharedWork.run(
            positions.size(),
            at -> write(segment, positions.get(at), values.rows(), values.columns().get(at)),
            helpers,
            resources);
    Map<Integer, SegmentColumn> byPosition = new HashMap<>();
    written.forEach(column -> byPosition.put(positions.get(byPosition.size()), column));
    return byPosition;
  }

  private SegmentColumn write(Segment segment, int position, int[] rows, Vector values) {
    List<Vector> pieces =
        rows.length == segment.rowCount()
            ? List.of(values)
            : merge(segment, position, rows, values);
    Segment alone =
        SegmentWriter.write(List.of(SegmentWriter.encode(table, position, pieces, files)), files);
    return alone.column(0).in(alone.file());
  }

  private List<Vector> merge(Segment segment, int position, int[] rows, Vector values) {
    List<Vector> pieces = new ArrayList<>();
    try (OpenSegment open = new OpenSegment(segment, files)) {
      StoredColumn column = open.column(position);
      // Each piece would get its own copy of a dictionary.
      int step =
          isText(position) && column.textBytesPerRow() == 0 ? segment.rowCount() : PIECE_ROWS;
      for (int first = 0, from = 0; first < segment.rowCount(); first += step) {
        YieldPoint.pass();
        int count = Math.min(step, segment.rowCount() - first);
        Vector old = column.read(SelectionVector.ofRun(first, count), values.type());
        int found = Arrays.binarySearch(rows, from, rows.length, first + count);
        int to = found < 0 ? -found - 1 : found;
        pieces.add(from == to ? old : overlay(old, first, rows, values, from, to));
        from = to;
      }
    }
    return pieces;
  }

  /** A run of old values that starts at some row, with the new ones in {@code [from, to)}. */
  private static Vector overlay(
      Vector old, int first, int[] rows, Vector values, int from, int to) {
    if (old instanceof LongVector longs && values instanceof LongVector fresh) {
      long[] merged = longs.values(); // Nobody else has seen this copy.
      long[] numbers = fresh.values();
      for (int at = from; at < to; at++) {
        merged[rows[at] - first] = numbers[at];
      }
      boolean[] nulls = old.nulls() == null ? null : old.nulls().clone();
      nulls = nulls == null && values.nulls() != null ? new boolean[old.size()] : nulls;
      for (int at = from; nulls != null && at < to; at++) {
        nulls[rows[at] - first] = values.isNull(at);
      }
      return new LongVector(old.type(), merged, old.size(), nulls);
    }
    int[] sources = new int[old.size()];
    Arrays.setAll(sources, row -> row);
    for (int at = from; at < to; at++) {
      sources[rows[at] - first] = old.size() + at - from;
    }
    Vector fresh = values.slice(from, to - from);
    // Or else a long text would be copied for each row that has it.
    fresh = fresh instanceof TextVector text ? text.withOwnEntries() : fresh;
    return Vectors.concat(old.type(), List.of(old, fresh)).take(sources, sources.length);
  }

  @Override
  public void close() {
    tasks.close();
  }
}
