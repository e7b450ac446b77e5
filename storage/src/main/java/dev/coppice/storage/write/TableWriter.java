package dev.coppice.storage.write;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.partition.PartitionBound;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stream of rows into segments of the partitions that they belong in, keeping their order.
 * One thread feeds it; segments are encoded, indexed and written by other threads meanwhile.
 *
 * <p>When the waiting rows outgrow their room, a partition that has many of them, or seems to get
 * no more, is written early. If none is like that, some are spilled, so that rows in no order still
 * make large segments.
 */
public final class TableWriter implements AutoCloseable {
  /**
   * Rows that go to several partitions are scattered this many at a time: enough to keep their
   * parts large, while a column of them stays in the processor's cache.
   */
  private static final int SCATTER_ROWS = 50_000;

  /** A partition with fewer rows is not written just because no more have come for a while. */
  private static final int FEW_ROWS = 1 << 13;

  private static final int SPILL_STEPS = 32;

  private record Written(long partitionId, Segment segment) {}

  private final Table table;
  private final DataFiles files;
  private final WriteResources resources;
  private final PartitionRouter router;
  private final WriteTasks<Written> tasks;
  private final NavigableMap<Integer, PendingRows> waiting = new TreeMap<>();

  /**
   * For each partition in which rows wait, how many bytes had been routed when it last got some.
   */
  private final Map<Integer, Long> lastAdded = new HashMap<>();

  private PendingRows unscattered = new PendingRows();
  private IntStream.Builder unscatteredPositions = IntStream.builder();
  private int lastSpilled;
  private boolean finishing;
  private long routedBytes;
  private long waitingBytes;

  /** What may wait in memory, and the largest segment. The writing of segments takes the rest. */
  private long halfRoom;

  /**
   * Starts a write.
   *
   * @param onlyPartition the partition that every row must belong in, if the statement names one
   */
  public TableWriter(
      Table table,
      DataFiles files,
      WriteResources resources,
      @Nullable PartitionRef onlyPartition) {
    this.table = table;
    this.files = files;
    this.resources = resources;
    this.router = new PartitionRouter(table, onlyPartition);
    this.tasks = new WriteTasks<>(resources);
  }

  /**
   * Takes rows with the table's columns and types, at working scales that never change.
   *
   * @throws CoppiceException at once, if one of these rows has a forbidden NULL or no partition
   */
  public void write(Batch batch) {
    for (int position = 0; position < table.columns().size(); position++) {
      checkNotNull(table, position, batch.column(position));
    }
    int[] positions = router.route(batch);
    if (positions.length == 0) {
      return;
    }
    halfRoom = resources.room() / 2;
    if (unscattered.rows() == 0
        && Arrays.stream(positions).allMatch(position -> position == positions[0])) {
      add(positions[0], batch);
    } else {
      unscattered.add(batch);
      Arrays.stream(positions).forEach(unscatteredPositions);
      if (unscattered.rows() >= SCATTER_ROWS
          || unscattered.bytes() > Math.min(halfRoom, SegmentWriter.MAX_BYTES / 2) / 2) {
        scatter();
      }
    }
    while (waitingBytes > halfRoom) {
      makeRoom();
    }
    tasks.holdBeside(waitingBytes + unscattered.bytesInMemory());
  }

  /** Writes what is left, and returns the new segments by the id of their partition. */
  public Map<Long, List<Segment>> finish() {
    scatter();
    finishing = true;
    List.copyOf(waiting.keySet()).forEach(this::flush);
    Map<Long, List<Segment>> segments = new LinkedHashMap<>();
    for (Written written : tasks.awaitAll()) {
      segments
          .computeIfAbsent(written.partitionId(), id -> new ArrayList<>())
          .add(written.segment());
    }
    return segments;
  }

  /** The bounds of the partitions that must be made before the segments are appended. */
  public List<PartitionBound> newPartitions() {
    return router.newBounds();
  }

  @Override
  public void close() {
    tasks.close();
  }

  /** Throws if these values for a column have a NULL, and it is NOT NULL. */
  public static void checkNotNull(Table table, int position, Vector values) {
    Column column = table.columns().get(position);
    if (!column.nullable() && values.hasNull()) {
      throw new CoppiceException(
          ErrorCode.NULL_NOT_ALLOWED,
          "column %s.%s is NOT NULL, but a row has no value for it"
              .formatted(table.name(), column.name()));
    }
  }

  private void scatter() {
    if (unscattered.rows() == 0) {
      return;
    }
    IntFunction<List<Vector>> chunksOf = unscattered.takeAll();
    int[] starts = new int[router.leafCount() + 1];
    int[] sorted = RowSorter.bySlot(unscatteredPositions.build().toArray(), starts);
    unscattered = new PendingRows();
    unscatteredPositions = IntStream.builder();
    int[] leaves =
        IntStream.range(0, starts.length - 1).filter(at -> starts[at + 1] > starts[at]).toArray();
    List<int[]> rows =
        IntStream.of(leaves)
            .mapToObj(leaf -> Arrays.copyOfRange(sorted, starts[leaf], starts[leaf + 1]))
            .toList();
    List<List<Vector>> byColumn = new ArrayList<>();
    for (int at = 0; at < table.columns().size(); at++) {
      List<Vector> chunks = chunksOf.apply(at);
      Vector all = Vectors.concat(chunks.get(0).type(), chunks);
      byColumn.add(rows.stream().map(own -> all.take(own, own.length)).toList());
    }
    for (int at = 0; at < leaves.length; at++) {
      int part = at;
      List<Vector> columns = byColumn.stream().map(parts -> parts.get(part)).toList();
      add(leaves[at], new Batch(columns, rows.get(at).length).compacted());
    }
  }

  private void add(int position, Batch batch) {
    PendingRows rows = waiting.computeIfAbsent(position, unused -> new PendingRows());
    int fitting = Math.min(batch.size(), SegmentWriter.MAX_ROWS - rows.rows());
    long before = rows.bytesInMemory();
    rows.add(batch.slice(0, fitting));
    waitingBytes += rows.bytesInMemory() - before;
    routedBytes += rows.bytesInMemory() - before;
    lastAdded.put(position, routedBytes);
    if (rows.rows() == SegmentWriter.MAX_ROWS
        || rows.bytes() >= Math.min(halfRoom, SegmentWriter.MAX_BYTES)) {
      flush(position);
    }
    if (fitting < batch.size()) {
      add(position, batch.slice(fitting, batch.size() - fitting));
    }
  }

  private void makeRoom() {
    List<Integer> due = waiting.keySet().stream().filter(this::isDue).toList();
    if (!due.isEmpty()) {
      due.forEach(this::flush);
      return;
    }
    if (!resources.maySetAside()) {
      flush(
          Collections.max(
                  waiting.entrySet(),
                  Comparator.comparingLong(each -> each.getValue().bytesInMemory()))
              .getKey());
      return;
    }
    // A little at a time and in turn, so that the threads which feed the writer do not run dry.
    long wanted = waitingBytes - Math.max(1, waitingBytes / SPILL_STEPS);
    while (waitingBytes > wanted) {
      Integer next = waiting.higherKey(lastSpilled);
      lastSpilled = next == null ? waiting.firstKey() : next;
      PendingRows rows = requireNonNull(waiting.get(lastSpilled));
      waitingBytes -= rows.bytesInMemory();
      rows.setAside(resources);
    }
  }

  private boolean isDue(int position) {
    PendingRows rows = requireNonNull(waiting.get(position));
    long idleFor = routedBytes - requireNonNull(lastAdded.get(position));
    return rows.bytesInMemory() > waitingBytes / 3
        || (rows.rows() >= FEW_ROWS && rows.bytesInMemory() > 0 && idleFor > waitingBytes * 3 / 4);
  }

  private void flush(int position) {
    PendingRows rows = requireNonNull(waiting.remove(position));
    lastAdded.remove(position);
    waitingBytes -= rows.bytesInMemory();
    tasks.holdBeside(waitingBytes);
    long partitionId = router.idOf(position);
    int helpers = helpersFor(rows);
    long bytes = rows.bytesToWrite() + helpers * SegmentWriter.workingBytes(rows.rows());
    Supplier<Written> task = () -> new Written(partitionId, encode(rows.takeAll(), helpers));
    if (finishing && waiting.isEmpty()) {
      tasks.runLast(bytes, task);
    } else {
      tasks.start(bytes, task);
    }
  }

  /** How many more threads may work on the columns of one segment. */
  private int helpersFor(PendingRows rows) {
    long fitting = resources.room() / 3 / SegmentWriter.workingBytes(rows.rows());
    return rows.rows() < FEW_ROWS ? 0 : (int) Math.min(resources.threads() - 1, fitting);
  }

  private Segment encode(IntFunction<List<Vector>> piecesOf, int helpers) {
    int count = table.columns().size();
    // Text takes longest, and must not be left for last.
    List<Integer> order =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparing(at -> !table.columns().get(at).type().isText()))
            .toList();
    List<SegmentWriter.Part> done =
        SharedWork.run(
            count,
            job ->
                SegmentWriter.encode(table, order.get(job), piecesOf.apply(order.get(job)), files),
            helpers,
            resources);
    List<SegmentWriter.Part> parts = new ArrayList<>(done);
    for (int job = 0; job < count; job++) {
      parts.set(order.get(job), done.get(job));
    }
    return SegmentWriter.write(parts, files);
  }
}
