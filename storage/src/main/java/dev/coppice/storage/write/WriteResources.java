package dev.coppice.storage.write;

import dev.coppice.storage.core.vector.Batch;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The threads and the memory that are lent to one write. One thread at a time calls it. */
public interface WriteResources extends Executor {
  /** How many bytes of rows the write may hold just now. */
  long room();

  /** Says how many bytes it holds. */
  default void hold(long bytes) {}

  /** Whether rows may wait for a full segment beyond the room. If not, segments get smaller. */
  default boolean maySetAside() {
    return true;
  }

  /** Takes rows out of memory, if it can. Any thread may ask for them again. */
  default Supplier<Batch> setAside(Batch rows) {
    return () -> rows;
  }

  /** How many of its tasks can run at once. If several can, they may start and await others. */
  default int threads() {
    return 1;
  }

  /** Runs something that waits for the write's tasks. */
  default void waitFor(Runnable wait) {
    wait.run();
  }

  /** Runs the task on the calling thread, unless there are others to lend. */
  @Override
  default void execute(Runnable task) {
    task.run();
  }
}
