package dev.coppice.engine.view;

import dev.coppice.engine.operator.Execution;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowWriter;
import dev.coppice.storage.format.encode.EncodedColumn;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Estimates the size of a view's files by encoding some of their rows in memory. */
final class SizeSample {
  private static final long MOST_BYTES_HELD = 8 << 20;

  /** Encoding copies the rows, and ranks them. */
  private static final int COPIES = 4;

  private final List<Column> columns;
  private final RefreshContext context;
  private long bytesPerFile;
  private long sampledRows;
  private long sampledBytes;

  SizeSample(List<Column> columns, RefreshContext context) {
    this.columns = columns;
    this.context = context;
  }

  /**
   * Samples the first rows of a plan that gives one view partition, and returns the count of them
   * all.
   */
  long add(QueryPlan plan, Snapshot catalog) {
    List<Batch> held = new ArrayList<>();
    long rows = 0;
    long needed = 0;
    try (MemoryAccount memory =
        new MemoryAccount(
            context.control().memory(), context.transaction().files()::newScratchFile)) {
      MemoryAccount.Reservation reserved = memory.reserveFor("the adviser's sample");
      long limit = Math.min(COPIES * MOST_BYTES_HELD, reserved.room() / 2);
      try (Execution execution = context.start(plan, catalog)) {
        for (Batch batch; (batch = execution.nextWithRows()) != null; ) {
          rows += batch.size();
          if (held.isEmpty() || needed < limit) {
            Batch kept = batch.compacted();
            held.add(kept);
            needed += COPIES * kept.bytes();
            reserved.resizeAsFarAsFree(needed);
          }
        }
      }
      if (!held.isEmpty()) {
        bytesPerFile = fileSize(List.of(held.get(0).slice(0, 1)));
        sampledRows += held.stream().mapToLong(Batch::size).sum();
        sampledBytes += Math.max(0, fileSize(held) - bytesPerFile);
      }
    }
    return rows;
  }

  /** The estimate for a view partition of so many rows. */
  long bytesOf(long rows) {
    long files = (rows + SegmentWriter.MAX_ROWS - 1) / SegmentWriter.MAX_ROWS;
    return files * bytesPerFile
        + Math.round((double) sampledBytes * rows / Math.max(1, sampledRows));
  }

  private long fileSize(List<Batch> batches) {
    List<ArrowColumn> encoded = new ArrayList<>();
    for (Column column : columns) {
      YieldPoint.pass();
      int at = encoded.size();
      List<Vector> vectors = batches.stream().map(batch -> batch.column(at)).toList();
      encoded.add(EncodedColumn.of(column, vectors).arrow());
    }
    return ArrowWriter.write(encoded).pieces().stream().mapToLong(ByteBuffer::remaining).sum();
  }
}
