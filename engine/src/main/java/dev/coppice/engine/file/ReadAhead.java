package dev.coppice.engine.file;

import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.work.Futures;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a few tasks of a sequence on the statement's threads, ahead of one who takes their results
 * in order.
 */
public final class ReadAhead<T> implements AutoCloseable {
  /** Enough that no thread idles while the reader is busy with a result. */
  private static final int TASKS_PER_THREAD = 10;

  private final Supplier<@Nullable Supplier<T>> tasks;
  private final StatementControl control;
  private final int depth;
  private final Queue<CompletableFuture<T>> started = new ArrayDeque<>();
  private long heldBytes;
  private boolean exhausted;

  /**
   * The supplier is called on the reader's thread, and gives null after the last task. One task and
   * its result take about {@code taskBytes} of memory.
   */
  public ReadAhead(
      Supplier<@Nullable Supplier<T>> tasks, long taskBytes, StatementControl control) {
    this.tasks = tasks;
    this.control = control;
    int threads = control.usableThreads();
    long affordable = control.memory().budget().room() / 4 / Math.max(1, taskBytes);
    depth = threads == 1 ? 0 : (int) Math.min(affordable, (long) TASKS_PER_THREAD * threads);
    heldBytes = (depth + 1) * taskBytes;
    control.memory().noteBuffered(heldBytes);
  }

  /** The next result, or null after the last. It throws what the task threw. */
  public @Nullable T next() {
    YieldPoint.pass();
    if (depth < 2) {
      Supplier<T> task = tasks.get();
      return task == null ? null : task.get();
    }
    while (!exhausted && started.size() < depth) {
      startAnother();
    }
    CompletableFuture<T> oldest = started.poll();
    if (oldest == null) {
      return null;
    }
    Futures.awaitEnd(oldest, Scheduler::waitFor);
    return Futures.resultOf(oldest);
  }

  /** A failure to find the next task is queued too, so that the file's first fault is reported. */
  private void startAnother() {
    try {
      Supplier<T> task = tasks.get();
      exhausted = task == null;
      if (task != null) {
        started.add(CompletableFuture.supplyAsync(task, control));
      }
    } catch (CoppiceException e) {
      exhausted = true;
      started.add(CompletableFuture.failedFuture(e));
    }
    if (started.size() > 1) {
      control.noteParallel();
    }
  }

  /** Waits for the tasks, so that none reads its file afterwards. */
  @Override
  public void close() {
    started.forEach(task -> Futures.awaitEnd(task, Scheduler::waitFor));
    started.clear();
    control.memory().noteBuffered(-heldBytes);
    heldBytes = 0;
  }
}
