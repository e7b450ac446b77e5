package dev.coppice.storage.write;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;

/** Rows that wait in memory to become a segment, in order. */
final class PendingRows {
  /**
   * What a vector takes beside its values, which tells when a partition gets few rows at a time.
   */
  private static final int VECTOR_OVERHEAD = 96;

  private final List<Batch> batches = new ArrayList<>();
  private int rows;
  private long bytes;
  private long bytesInMemory;

  void add(Batch batch) {
    batches.add(batch);
    rows += batch.size();
    long size = batch.bytes();
    bytes += size;
    bytesInMemory += size + (long) VECTOR_OVERHEAD * batch.columns().size();
  }

  int rows() {
    return rows;
  }

  /** The size of the values. */
  long bytes() {
    return bytes;
  }

  long bytesInMemory() {
    return bytesInMemory;
  }

  /** The memory that it takes to write them. */
  long bytesToWrite() {
    return bytesInMemory + bytes / 2 + SegmentWriter.workingBytes(rows);
  }

  List<Batch> batches() {
    return batches;
  }

  /** The pieces of one column. */
  List<Vector> column(int position) {
    return batches.stream().map(batch -> batch.column(position)).toList();
  }
}
