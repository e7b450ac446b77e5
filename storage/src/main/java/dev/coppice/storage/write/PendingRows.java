package dev.coppice.storage.write;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Rows that wait to become a segment, in order: first those set aside, then those in memory. */
final class PendingRows {
  /**
   * What a vector takes beside its values, which tells when a partition gets few rows at a time.
   */
  private static final int VECTOR_OVERHEAD = 96;

  private static final long MOST_CHUNK_BYTES = 1 << 20;

  /**
   * A chunk of this many rows is set aside column by column, so that it need never be whole again.
   */
  private static final int MANY_ROWS = 1024;

  /** For each chunk, what fetches it: whole, or a column at a time. */
  private final List<List<Supplier<Batch>>> aside = new ArrayList<>();

  private final List<Batch> inMemory = new ArrayList<>();
  private int rows;
  private long bytes;
  private long bytesInMemory;
  private long bytesByColumn;

  void add(Batch batch) {
    inMemory.add(batch);
    rows += batch.size();
    long size = batch.bytes();
    bytes += size;
    bytesInMemory += size + (long) VECTOR_OVERHEAD * batch.columns().size();
  }

  int rows() {
    return rows;
  }

  /** The size of the values, wherever they are. */
  long bytes() {
    return bytes;
  }

  long bytesInMemory() {
    return bytesInMemory;
  }

  /** The memory that it takes to write them. */
  long bytesToWrite() {
    return Math.max(bytes - bytesByColumn, bytesInMemory)
        + bytes / 2
        + SegmentWriter.workingBytes(rows);
  }

  void setAside(WriteResources resources) {
    int first = 0;
    long chunkBytes = 0;
    for (int at = 0; at < inMemory.size(); at++) {
      chunkBytes += inMemory.get(at).bytes();
      if (chunkBytes >= MOST_CHUNK_BYTES || at + 1 == inMemory.size()) {
        Batch chunk = Batch.concat(inMemory.get(first).types(), inMemory.subList(first, at + 1));
        boolean isLarge = chunk.size() >= MANY_ROWS;
        aside.add(
            isLarge
                ? chunk.columns().stream()
                    .map(column -> resources.setAside(new Batch(List.of(column), chunk.size())))
                    .toList()
                : List.of(resources.setAside(chunk)));
        bytesByColumn += isLarge ? chunkBytes : 0;
        first = at + 1;
        chunkBytes = 0;
      }
    }
    inMemory.clear();
    bytesInMemory = 0;
  }

  /** Hands over all the rows, as the chunks of each column, and keeps none. */
  IntFunction<List<Vector>> takeAll() {
    List<IntFunction<Vector>> chunks = new ArrayList<>();
    for (List<Supplier<Batch>> parts : aside) {
      chunks.add(
          parts.size() == 1
              ? parts.get(0).get()::column
              : column -> parts.get(column).get().column(0));
    }
    inMemory.forEach(batch -> chunks.add(batch::column));
    aside.clear();
    inMemory.clear();
    return column -> chunks.stream().map(chunk -> chunk.apply(column)).toList();
  }
}
