package dev.coppice.storage.table;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.PartitionRef;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.segment.SegmentWriter;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.RowSorter;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stream of rows into segments of the partitions that they belong in, keeping their order.
 * One thread feeds it; segments are encoded, indexed and written on the executor meanwhile.
 */
public final class TableWriter implements AutoCloseable {
  /** Rows that go to several partitions are dealt out this many at a time, to keep pieces large. */
  private static final int DEAL_ROWS = 1 << 16;

  private record Written(long partitionId, Segment segment, long bufferedBytes) {}

  /** Rows that are waiting. */
  private static final class Buffer {
    private final List<Batch> batches = new ArrayList<>();
    private int rows;
    private long bytes;

    void add(Batch batch) {
      batches.add(batch);
      rows += batch.size();
      bytes += batch.bytes();
    }
  }

  private final Table table;
  private final DataFiles files;
  private final long bufferBytes;
  private final Router router;
  private final Tasks<Written> tasks;
  private final Map<Integer, Buffer> buffers = new TreeMap<>();
  private Buffer undealt = new Buffer();
  private long waitingBytes;
  private long writingBytes;

  /**
   * Starts a write.
   *
   * @param bufferBytes about how much memory rows may take, waiting or being written
   * @param onlyPartition the partition that every row must belong in, if the statement names one
   */
  public TableWriter(
      Table table,
      DataFiles files,
      Executor executor,
      long bufferBytes,
      @Nullable PartitionRef onlyPartition) {
    this.table = table;
    this.files = files;
    this.bufferBytes = bufferBytes;
    this.router = new Router(table, onlyPartition);
    this.tasks = new Tasks<>(executor);
  }

  /**
   * Takes rows with the table's columns and types, at working scales that never change.
   *
   * @throws CoppiceException at once, if one of these rows has a forbidden NULL or no partition
   */
  public void write(Batch batch) {
    checkNotNull(batch);
    int[] positions = router.route(batch);
    if (positions.length == 0) {
      return;
    }
    if (undealt.rows == 0
        && Arrays.stream(positions).allMatch(position -> position == positions[0])) {
      add(positions[0], batch);
      return;
    }
    undealt.add(batch);
    if (undealt.rows >= DEAL_ROWS
        || undealt.bytes > Math.min(bufferBytes, SegmentWriter.MAX_BYTES) / 4) {
      deal();
    }
  }

  /** Writes what is left, and returns the new segments by the id of their partition. */
  public Map<Long, List<Segment>> finish() {
    deal();
    List.copyOf(buffers.keySet()).forEach(this::flush);
    Map<Long, List<Segment>> segments = new LinkedHashMap<>();
    for (Written written : tasks.awaitAll()) {
      segments
          .computeIfAbsent(written.partitionId(), id -> new ArrayList<>())
          .add(written.segment());
    }
    return segments;
  }

  /** The bounds of the partitions that must be made before the segments are appended. */
  public List<Bound> newPartitions() {
    return router.newBounds();
  }

  @Override
  public void close() {
    tasks.close();
  }

  private void checkNotNull(Batch batch) {
    for (int position = 0; position < table.columns().size(); position++) {
      Column column = table.columns().get(position);
      Vector values = batch.column(position);
      if (!column.nullable()
          && values.nulls() != null
          && Rows.notNull(values).length < batch.size()) {
        throw new CoppiceException(
            ErrorCode.NULL_NOT_ALLOWED,
            "column %s.%s is NOT NULL, but a row has no value for it"
                .formatted(table.name(), column.name()));
      }
    }
  }

  private void deal() {
    if (undealt.rows == 0) {
      return;
    }
    List<DataType> types = undealt.batches.get(0).columns().stream().map(Vector::type).toList();
    Batch all = Batch.concat(types, undealt.batches);
    undealt = new Buffer();
    int[] starts = new int[router.leafCount() + 1];
    int[] rows = RowSorter.bySlot(router.route(all), starts);
    for (int position = 0; position + 1 < starts.length; position++) {
      if (starts[position + 1] > starts[position]) {
        int[] own = Arrays.copyOfRange(rows, starts[position], starts[position + 1]);
        add(position, all.take(own, own.length).compacted());
      }
    }
  }

  private void add(int position, Batch batch) {
    Buffer buffer = buffers.computeIfAbsent(position, unused -> new Buffer());
    int fitting = Math.min(batch.size(), SegmentWriter.MAX_ROWS - buffer.rows);
    waitingBytes -= buffer.bytes;
    buffer.add(batch.slice(0, fitting));
    waitingBytes += buffer.bytes;
    if (buffer.rows == SegmentWriter.MAX_ROWS || buffer.bytes >= SegmentWriter.MAX_BYTES) {
      flush(position);
    }
    while (waitingBytes > bufferBytes / 2) {
      flush(
          Collections.max(
                  buffers.entrySet(), Comparator.comparingLong(entry -> entry.getValue().bytes))
              .getKey());
    }
    if (fitting < batch.size()) {
      add(position, batch.slice(fitting, batch.size() - fitting));
    }
  }

  private void flush(int position) {
    Buffer buffer = requireNonNull(buffers.remove(position));
    while (tasks.running() > 0 && writingBytes + buffer.bytes > bufferBytes / 2) {
      writingBytes -= tasks.awaitOldest().bufferedBytes();
    }
    waitingBytes -= buffer.bytes;
    writingBytes += buffer.bytes;
    long partitionId = router.idOf(position);
    tasks.start(
        () ->
            new Written(
                partitionId, SegmentWriter.write(table, buffer.batches, files), buffer.bytes));
  }
}
