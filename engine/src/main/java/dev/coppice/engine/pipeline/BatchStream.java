package dev.coppice.engine.pipeline;

import dev.coppice.storage.vector.Batch;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches that are made as they are asked for. */
public interface BatchStream {
  BatchStream NONE = () -> null;

  /**
   * The next batch, or null at the end. A call does a bounded amount of work: a stream that has no
   * rows yet returns an empty batch, so that its driver can check for cancellation or give way.
   */
  @Nullable Batch next();

  /** The rows of one large batch, in small ones. */
  static BatchStream slicing(Batch rows) {
    return new BatchStream() {
      private int next;

      @Override
      public @Nullable Batch next() {
        int count = Math.min(Batch.TARGET_SIZE, rows.size() - next);
        next += count;
        return count == 0 ? null : rows.slice(next - count, count);
      }
    };
  }

  static BatchStream of(Batch batch) {
    return new ArrayDeque<>(List.of(batch))::poll;
  }
}
