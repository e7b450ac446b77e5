package dev.coppice.engine.runtime.pipeline;

import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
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
    return Stage.runsOf(0, rows.size(), (first, count) -> rows.slice((int) first, count));
  }

  /** Some rows of one large batch, in the given order, in small batches. */
  static BatchStream taking(Batch rows, int[] order) {
    return Stage.runsOf(
        0,
        order.length,
        (first, count) ->
            rows.take(Arrays.copyOfRange(order, (int) first, (int) first + count), count));
  }

  /** Streams one after another. Each is opened when the one before has ended. */
  static BatchStream concat(int count, IntFunction<BatchStream> streams) {
    return new BatchStream() {
      private BatchStream current = NONE;
      private int opened;

      @Override
      public @Nullable Batch next() {
        Batch batch = current.next();
        if (batch != null || opened == count) {
          current = batch == null ? NONE : current;
          return batch;
        }
        current = streams.apply(opened++);
        return Batch.EMPTY;
      }
    };
  }

  static BatchStream of(Batch batch) {
    return new ArrayDeque<>(List.of(batch))::poll;
  }
}
