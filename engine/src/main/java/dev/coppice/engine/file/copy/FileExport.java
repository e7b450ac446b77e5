package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.ReadAhead;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts a query's rows into groups, has them encoded side by side, and writes them in order. */
public final class FileExport {
  private static final long LEAST_GROUP_BYTES = 1 << 18;
  private static final long MOST_GROUP_BYTES = 1 << 25;

  /** The rows, their copies by column, and the encoded bytes. */
  private static final int COPIES = 3;

  private final Supplier<@Nullable Batch> query;
  private final RowEncoder encoder;
  private final StatementControl control;
  private final long groupBytes;
  private final Deque<Batch> waiting = new ArrayDeque<>();
  private long count;

  /** The query gives null after its last batch, however often it is asked. */
  public FileExport(Supplier<@Nullable Batch> query, RowEncoder encoder, StatementControl control) {
    this.query = query;
    this.encoder = encoder;
    this.control = control;
    groupBytes =
        Math.max(
            LEAST_GROUP_BYTES, Math.min(MOST_GROUP_BYTES, control.memory().budget().room() / 32));
  }

  /** Returns the number of rows. */
  public long writeTo(AtomicFile file) {
    file.append(ByteBuffer.wrap(encoder.head()));
    try (ReadAhead<RowEncoder.Group> groups =
        new ReadAhead<>(this::nextTask, COPIES * groupBytes, control)) {
      for (RowEncoder.Group group = groups.next(); group != null; group = groups.next()) {
        group.placed().accept(file.append(group.bytes()));
      }
    }
    file.append(ByteBuffer.wrap(encoder.tail()));
    return count;
  }

  private @Nullable Supplier<RowEncoder.Group> nextTask() {
    List<Batch> group = new ArrayList<>();
    long rows = 0;
    long bytes = 0;
    while (rows < encoder.groupRows() && bytes < groupBytes) {
      Batch batch = waiting.isEmpty() ? query.get() : waiting.pop();
      if (batch == null) {
        break;
      }
      long size = bytesWrittenOut(batch);
      if (size > groupBytes && batch.size() > 1) {
        int half = batch.size() / 2;
        waiting.push(batch.slice(half, batch.size() - half));
        waiting.push(batch.slice(0, half));
      } else if (batch.size() > 0) {
        group.add(batch);
        rows += batch.size();
        bytes += size;
      }
    }
    count += rows;
    control.progress().noteWritten(rows);
    return group.isEmpty()
        ? null
        : () -> {
          YieldPoint.pass();
          return encoder.encode(group);
        };
  }

  /** Rows that share a text in memory each have their own in a file. */
  private static long bytesWrittenOut(Batch batch) {
    long bytes = (long) Long.BYTES * batch.size() * batch.columns().size();
    for (Vector column : batch.columns()) {
      if (column instanceof TextVector text) {
        bytes += bytesOf(text.entries(), text.codes(), text.size());
      }
    }
    return bytes;
  }

  private static long bytesOf(TextArray entries, int[] codes, int count) {
    long bytes = 0;
    for (int row = 0; row < count; row++) {
      bytes += entries.length(codes[row]);
    }
    return bytes;
  }
}
