package dev.coppice.engine.spill;

import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * One thread's rows, packed and dealt into buckets by the hash of a key. Once it is finished, any
 * thread may read any bucket.
 */
public final class RowBuckets {
  /** Rows are dealt out when so many have come, so that each bucket's share is worth a batch. */
  private static final int CHUNK_ROWS = 1 << 17;

  private static final int CHUNK_BYTES = 4 << 20;

  /** Rows that were dealt out together, and where each bucket's start among the bytes. */
  private static final class Chunk {
    private final byte[] bytes;
    private final int[] starts;

    Chunk(byte[] bytes, int[] starts) {
      this.bytes = bytes;
      this.starts = starts;
    }
  }

  private final List<DataType> types;
  private final int[] keyPositions;
  private final MemoryAccount.Reservation reservation;
  private final List<Chunk> chunks = new ArrayList<>();
  private final List<Batch> waiting = new ArrayList<>();
  private final BatchPacker packer = new BatchPacker();
  private int waitingRows;
  private long waitingBytes;

  public RowBuckets(
      List<DataType> types, int[] keyPositions, MemoryAccount.Reservation reservation) {
    this.types = types;
    this.keyPositions = keyPositions;
    this.reservation = reservation;
  }

  public void add(Batch batch) {
    waiting.add(batch);
    waitingRows += batch.size();
    waitingBytes += batch.bytes();
    if (waitingRows >= CHUNK_ROWS || waitingBytes >= CHUNK_BYTES) {
      finish();
    }
  }

  /** Deals out the rows that are still waiting. */
  public void finish() {
    if (waiting.isEmpty()) {
      return;
    }
    Batch all = Batch.concat(types, waiting);
    waiting.clear();
    waitingRows = 0;
    waitingBytes = 0;
    Dealt dealt = new Dealt(all.select(keyPositions), 0);
    int[] starts = new int[Dealt.BUCKETS + 1];
    for (int bucket = 0; bucket < Dealt.BUCKETS; bucket++) {
      int[] rows = dealt.rowsOf(bucket);
      if (rows.length > 0) {
        packer.add(all.take(rows, rows.length));
      }
      starts[bucket + 1] = packer.size();
    }
    reservation.grow(packer.size());
    chunks.add(new Chunk(packer.take(), starts));
  }

  public boolean isEmpty() {
    return chunks.isEmpty() && waiting.isEmpty();
  }

  /** The rows of one bucket, in the order that they came in. */
  public BatchStream read(int bucket) {
    Iterator<Chunk> each = chunks.iterator();
    return () -> {
      if (!each.hasNext()) {
        return null;
      }
      Chunk chunk = each.next();
      int start = chunk.starts[bucket];
      int length = chunk.starts[bucket + 1] - start;
      return length == 0
          ? Batch.EMPTY
          : new BatchUnpacker(types, ByteBuffer.wrap(chunk.bytes, start, length)).next();
    };
  }
}
