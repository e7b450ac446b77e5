package dev.coppice.engine.runtime.schedule;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread's work for a statement. A task starts with a turn of the {@link Scheduler}. The
 * statement's own thread starts without, and asks for one only if it stays busy while others want
 * the pool; so a short statement never queues.
 */
final class WorkerSlot implements AutoCloseable {
  /** Pausing keeps a thread, so a task that can end its turn instead gets this long to do so. */
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private static final ThreadLocal<@Nullable WorkerSlot> CURRENT = new ThreadLocal<>();

  private final Scheduler scheduler;
  private final StatementQueue queue;
  private final @Nullable WorkerSlot outer = CURRENT.get();
  private final @Nullable Runnable outerSupervisor;
  private boolean hasTurn;
  private long since = System.nanoTime();

  /** Binds the calling thread to the statement, until it closes this. */
  WorkerSlot(Scheduler scheduler, StatementQueue queue, boolean hasTurn) {
    this.scheduler = scheduler;
    this.queue = queue;
    this.hasTurn = hasTurn;
    this.outerSupervisor = YieldPoint.superviseBy(this::atYieldPoint);
    queue.busyThreads.incrementAndGet();
    CURRENT.set(this);
  }

  static @Nullable WorkerSlot current() {
    return CURRENT.get();
  }

  /** Waits if it is another's turn, and throws if the statement must stop. */
  private void atYieldPoint() {
    long slice =
        hasTurn ? scheduler.sliceNanos() : scheduler.mustTakeTurns(queue) ? 0 : Scheduler.NO_LIMIT;
    if (slice != Scheduler.NO_LIMIT && System.nanoTime() - since > slice + GRACE_NANOS) {
      queue.busyThreads.decrementAndGet();
      scheduler.pause(queue, hasTurn, System.nanoTime() - since);
      hasTurn = true;
      resume();
    }
    queue.statement.throwIfStopping();
  }

  void waitFor(Runnable wait) {
    leave(this::endTurn);
    try {
      wait.run();
    } finally {
      resume();
    }
  }

  private void endTurn(long nanos) {
    scheduler.endTurn(queue, nanos);
  }

  private void leave(LongConsumer turnEnder) {
    queue.busyThreads.decrementAndGet();
    if (hasTurn) {
      hasTurn = false;
      turnEnder.accept(System.nanoTime() - since);
    }
  }

  private void resume() {
    queue.busyThreads.incrementAndGet();
    since = System.nanoTime();
  }

  @Override
  public void close() {
    vacate(this::endTurn);
  }

  /** Closes it. If it has a turn, the caller is told how long that lasted, and must end it. */
  void vacate(LongConsumer turnEnder) {
    CURRENT.set(outer);
    YieldPoint.superviseBy(outerSupervisor);
    leave(turnEnder);
  }
}
