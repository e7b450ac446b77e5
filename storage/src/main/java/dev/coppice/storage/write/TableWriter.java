package dev.coppice.storage.write;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.write.WriteResources.Buckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
 * no more, is written early. If none is like that, all rows from then on are sorted into buckets by
 * partition, and written bucket by bucket at the end. So rows in no order still make large
 * segments.
 */
public final class TableWriter implements AutoCloseable {
  /**
   * Rows that go to several partitions are scattered this many at a time: enough to keep their
   * parts large, while a column of them stays in the processor's cache.
   */
  private static final int SCATTER_ROWS = 50_000;

  /** A partition with fewer rows is not written just because no more have come for a while. */
  private static final int FEW_ROWS = 1 << 13;

  private record Written(long partitionId, Segment segment) {}

  private final Table table;
  private final DataFiles files;
  private final WriteResources resources;
  private final PartitionRouter router;
  private final WriteTasks<Written> tasks;
  private final Map<Integer, PendingRows> waiting = new TreeMap<>();

  /**
   * For each partition in which rows wait, how many bytes had been routed when it last got some.
   */
  private final Map<Integer, Long> lastAdded = new HashMap<>();

  private PendingRows unscattered = new PendingRows();
  private final List<int[]> unscatteredPositions = new ArrayList<>();

  /** Where all rows go, once those in memory have been found to be in no order. */
  private @Nullable Buckets buckets;

  /** Whether no rows will follow those that wait in memory. */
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
    place(batch, 1);
  }

  /**
   * Makes rows wait for their segment.
   *
   * @param stride 1, or for the rows of a bucket, a step that their partitions lie apart by
   */
  private void place(Batch batch, int stride) {
    if (batch.size() == 0) {
      return;
    } else if (buckets != null) {
      buckets.add(batch);
      return;
    }
    int[] positions = router.route(batch);
    halfRoom = resources.room() / 2;
    if (unscattered.rows() == 0 && areEqual(positions)) {
      add(positions[0], batch);
    } else {
      unscattered.add(batch);
      unscatteredPositions.add(positions);
      if (unscattered.rows() >= SCATTER_ROWS
          || unscattered.bytes() > Math.min(halfRoom, SegmentWriter.MAX_BYTES / 2) / 2) {
        scatter();
      }
    }
    while (waitingBytes > halfRoom) {
      makeRoom(stride);
    }
    tasks.holdBeside(waitingBytes + unscattered.bytesInMemory());
  }

  private static boolean areEqual(int[] positions) {
    return Arrays.equals(positions, 1, positions.length, positions, 0, positions.length - 1);
  }

  /** Writes what is left, and returns the new segments by the id of their partition. */
  public Map<Long, List<Segment>> finish() {
    finishing = buckets == null;
    flushAll(1);
    Map<Long, List<Segment>> segments = new LinkedHashMap<>();
    for (Written written : tasks.awaitAll()) {
      segments
          .computeIfAbsent(written.partitionId(), id -> new ArrayList<>())
          .add(written.segment());
    }
    return segments;
  }

  /** A bucket that has too many rows of several partitions is sorted into buckets in turn. */
  private void flushAll(int stride) {
    try (Buckets filled = buckets) {
      buckets = null;
      for (int bucket = 0; filled != null && bucket < Buckets.COUNT; bucket++) {
        filled.read(bucket, rows -> place(rows, stride * Buckets.COUNT));
        flushAll(stride * Buckets.COUNT);
      }
    }
    scatter();
    List.copyOf(waiting.keySet()).forEach(this::flush);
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
    PendingRows mixed = unscattered;
    int[] positions = new int[mixed.rows()];
    int filled = 0;
    for (int[] some : unscatteredPositions) {
      System.arraycopy(some, 0, positions, filled, some.length);
      filled += some.length;
    }
    int[] starts = new int[router.leafCount() + 1];
    int[] sorted = RowSorter.bySlot(positions, starts);
    unscattered = new PendingRows();
    unscatteredPositions.clear();
    int[] leaves =
        IntStream.range(0, starts.length - 1).filter(at -> starts[at + 1] > starts[at]).toArray();
    List<int[]> rows =
        IntStream.of(leaves)
            .mapToObj(leaf -> Arrays.copyOfRange(sorted, starts[leaf], starts[leaf + 1]))
            .toList();
    List<List<Vector>> byColumn = new ArrayList<>();
    for (int at = 0; at < table.columns().size(); at++) {
      List<Vector> chunks = mixed.column(at);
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

  private void makeRoom(int stride) {
    List<Integer> due = waiting.keySet().stream().filter(this::isDue).toList();
    if (!due.isEmpty()) {
      due.forEach(this::flush);
      return;
    }
    List<DataType> types = waiting.values().iterator().next().batches().get(0).types();
    Buckets all = resources.newBuckets(types, rows -> bucketsOf(rows, stride));
    if (all == null) {
      flush(
          Collections.max(
                  waiting.entrySet(),
                  Comparator.comparingLong(each -> each.getValue().bytesInMemory()))
              .getKey());
      return;
    }
    buckets = all;
    for (Iterator<PendingRows> each = waiting.values().iterator(); each.hasNext(); each.remove()) {
      PendingRows rows = each.next();
      rows.batches().forEach(all::add);
      waitingBytes -= rows.bytesInMemory();
      tasks.holdBeside(waitingBytes);
    }
    lastAdded.clear();
    unscattered.batches().forEach(all::add);
    unscattered = new PendingRows();
    unscatteredPositions.clear();
  }

  private int[] bucketsOf(Batch rows, int stride) {
    int[] positions = router.route(rows);
    int shift = Integer.numberOfTrailingZeros(stride);
    for (int row = 0; row < positions.length; row++) {
      positions[row] = (positions[row] >>> shift) & (Buckets.COUNT - 1);
    }
    return positions;
  }

  private boolean isDue(int position) {
    PendingRows rows = requireNonNull(waiting.get(position));
    long idleFor = routedBytes - requireNonNull(lastAdded.get(position));
    return rows.bytesInMemory() > waitingBytes / 3
        || (rows.rows() >= FEW_ROWS && idleFor > waitingBytes * 3 / 4);
  }

  private void flush(int position) {
    PendingRows rows = requireNonNull(waiting.remove(position));
    lastAdded.remove(position);
    waitingBytes -= rows.bytesInMemory();
    tasks.holdBeside(waitingBytes);
    long partitionId = router.idOf(position);
    int helpers = helpersFor(rows);
    long bytes = rows.bytesToWrite() + helpers * SegmentWriter.workingBytes(rows.rows());
    Supplier<Written> task = () -> new Written(partitionId, encode(rows::column, helpers));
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
    // While the disk syncs, the processor is free for other tasks.
    List<Segment> written = new ArrayList<>();
    resources.waitFor(() -> written.add(SegmentWriter.write(parts, files)));
    return written.get(0);
  }
}
