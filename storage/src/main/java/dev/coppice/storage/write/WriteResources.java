package dev.coppice.storage.write;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The threads and the memory that are lent to one write. One thread at a time calls it. */
public interface WriteResources extends Executor {
  /** Rows that are sorted into buckets, on disk if need be. All are added before any is read. */
  interface Buckets extends AutoCloseable {
    /** A bucket's number is one byte. */
    int COUNT = 1 << Byte.SIZE;

    void add(Batch rows);

    /** Hands over the rows of a bucket, in the order that they came in. */
    void read(int bucket, Consumer<Batch> consumer);

    @Override
    void close();
  }

  /** How many bytes of rows the write may hold just now. */
  long room();

  /** Says how many bytes it holds. */
  default void hold(long bytes) {}

  /**
   * A place for rows to wait beyond the room, given what finds each row's bucket. Without one,
   * segments get smaller.
   */
  default @Nullable Buckets newBuckets(List<DataType> types, Function<Batch, int[]> bucketsOf) {
    return null;
  }

  /** How many of its tasks can run at once. If several can, they may start and await others. */
  default int threads() {
    return 1;
  }

  /** Runs something that waits for the write's tasks, or for the disk. */
  default void waitFor(Runnable wait) {
    wait.run();
  }

  /** Runs the task on the calling thread, unless there are others to lend. */
  @Override
  default void execute(Runnable task) {
    task.run();
  }
}
