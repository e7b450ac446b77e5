package dev.coppice.engine.runtime.pipeline;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Batches that are made as they are asked for. */
public interface BatchStream {
  BatchStream NONE = () -> null;

  /**
   * The next batch, or null at the end. A call does a bounded amount of work: a stream that has no
   * rows yet returns an empty batch, so that its driver can pass a yield point.
   */
  @Nullable Batch next();

  /** The next batch that has rows, or null at the end. It passes a yield point at each batch. */
  default @Nullable Batch nextWithRows() {
    Batch batch;
    do {
      YieldPoint.pass();
      batch = next();
    } while (batch != null && batch.size() == 0);
    return batch;
  }

  default void forEach(Consumer<Batch> action) {
    for (Batch batch = nextWithRows(); batch != null; batch = nextWithRows()) {
      action.accept(batch);
    }
  }

  /** Turns each batch that has rows into another. */
  default BatchStream map(UnaryOperator<Batch> operator) {
    return () -> {
      Batch batch = next();
      return batch == null || batch.size() == 0 ? batch : operator.apply(batch);
    };
  }

  /** Turns each batch that has rows into any number of others. */
  default BatchStream flatMap(Function<Batch, BatchStream> operator) {
    return new BatchStream() {
      private BatchStream current = NONE;

      @Override
      public @Nullable Batch next() {
        Batch output = current.next();
        if (output != null) {
          return output;
        }
        current = NONE;
        Batch input = BatchStream.this.next();
        if (input == null || input.size() == 0) {
          return input;
        }
        current = operator.apply(input);
        return Objects.requireNonNullElse(current.next(), Batch.EMPTY);
      }
    };
  }

  /** These batches, and then those of a stream that is opened when this one has ended. */
  default BatchStream then(Supplier<BatchStream> rest) {
    return concat(2, at -> at == 0 ? this : rest.get());
  }

  /** The same batches. The action is run after the last. */
  default BatchStream atEnd(Runnable action) {
    return then(() -> steps(1, only -> action.run()));
  }

  /** Work that gives no rows, cut into steps between which the driver passes a yield point. */
  static BatchStream steps(int count, IntConsumer step) {
    return concat(
        count,
        at -> {
          step.accept(at);
          return NONE;
        });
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

  /** So many rows. The function is told how many are done, and returns some of the next. */
  static BatchStream ofRows(int rowCount, IntFunction<Batch> batchFrom) {
    return new BatchStream() {
      private int done;

      @Override
      public @Nullable Batch next() {
        Batch batch = done == rowCount ? null : batchFrom.apply(done);
        done += batch == null ? 0 : batch.size();
        return batch;
      }
    };
  }

  /** The rows of one large batch, in small ones. */
  static BatchStream slicing(Batch rows) {
    return ofRows(
        rows.size(), from -> rows.slice(from, Math.min(Batch.TARGET_SIZE, rows.size() - from)));
  }

  static BatchStream of(Batch batch) {
    return new ArrayDeque<>(List.of(batch))::poll;
  }
}
