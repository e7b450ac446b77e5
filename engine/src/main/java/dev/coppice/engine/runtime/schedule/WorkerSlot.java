package dev.coppice.engine.runtime.schedule;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Binds a thread to the statement that it works for. A task starts with a time slice of the {@link
 * Scheduler}. The statement's own thread starts without, and asks for one only if it stays busy
 * while others want the pool; so a short statement never queues.
 */
final class WorkerSlot implements AutoCloseable {
  /** Pausing keeps a thread, so a task that can end its slice instead gets this long to do so. */
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private static final ThreadLocal<@Nullable WorkerSlot> CURRENT = new ThreadLocal<>();

  private final Scheduler scheduler;
  private final StatementQueue queue;
  private final @Nullable WorkerSlot outer = CURRENT.get();
  private final @Nullable Runnable outerSupervisor;
  private boolean hasSlice;
  private long since = System.nanoTime();

  /** Binds the calling thread to the statement, until it closes this. */
  WorkerSlot(Scheduler scheduler, StatementQueue queue, boolean hasSlice) {
    this.scheduler = scheduler;
    this.queue = queue;
    this.hasSlice = hasSlice;
    this.outerSupervisor = YieldPoint.superviseBy(this::atYieldPoint);
    queue.busyThreads.incrementAndGet();
    CURRENT.set(this);
  }

  static @Nullable WorkerSlot current() {
    return CURRENT.get();
  }

  /** Waits if another statement is next in line, and throws if the statement must stop. */
  private void atYieldPoint() {
    long slice =
        hasSlice ? scheduler.sliceNanos() : scheduler.mustYield(queue) ? 0 : Scheduler.NO_LIMIT;
    if (slice != Scheduler.NO_LIMIT && System.nanoTime() - since > slice + GRACE_NANOS) {
      queue.busyThreads.decrementAndGet();
      scheduler.pause(queue, hasSlice, System.nanoTime() - since);
      hasSlice = true;
      resume();
    }
    queue.statement.throwIfStopping();
  }

  void waitFor(Runnable wait) {
    leave(this::endSlice);
    try {
      wait.run();
    } finally {
      resume();
    }
  }

  private void endSlice(long nanos) {
    scheduler.endSlice(queue, nanos);
  }

  private void leave(LongConsumer sliceEnder) {
    queue.busyThreads.decrementAndGet();
    if (hasSlice) {
      hasSlice = false;
      sliceEnder.accept(System.nanoTime() - since);
    }
  }

  private void resume() {
    queue.busyThreads.incrementAndGet();
    since = System.nanoTime();
  }

  @Override
  public void close() {
    vacate(this::endSlice);
  }

  /** Closes it. If it has a slice, the caller is told how long that lasted, and must end it. */
  void vacate(LongConsumer sliceEnder) {
    CURRENT.set(outer);
    YieldPoint.superviseBy(outerSupervisor);
    leave(sliceEnder);
  }
}
