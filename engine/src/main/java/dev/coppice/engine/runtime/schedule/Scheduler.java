package dev.coppice.engine.runtime.schedule;

import dev.coppice.storage.core.work.Threads;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one pool that serves every statement of the process.
 *
 * <p>It hands out <em>turns</em>, as many at a time as there are processors, each to the statement
 * that has had the least time. A turn ends with its task or, while others wait, after a few
 * milliseconds: the task then either submits the rest of itself, or is paused at a {@link
 * YieldPoint} and keeps its thread. So no statement holds the pool, however long its tasks are.
 */
public final class Scheduler {
  static final long NO_LIMIT = Long.MAX_VALUE;

  private static final Scheduler SHARED = new Scheduler(Runtime.getRuntime().availableProcessors());

  /** Long enough to repay filling the processor's caches anew. */
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(8);

  private static final long HURRIED_SLICE_NANOS = TimeUnit.MICROSECONDS.toNanos(250);

  /** How often a paused thread looks whether its statement was stopped. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /** When no turn has ended for so long, their holders may need a lock of a paused thread. */
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** A worker that has had nothing to do for this long ends. */
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final int size;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();
  private final List<StatementQueue> queues = new ArrayList<>();
  private int freeWorkers;
  private boolean dismissed;
  private int turns;
  private long lastTurnStarted;
  private volatile int queueCount;
  private volatile long sliceNanos = NO_LIMIT;

  Scheduler(int size) {
    this.size = size;
  }

  public static Scheduler shared() {
    return SHARED;
  }

  public int size() {
    return size;
  }

  void submit(StatementQueue queue, Runnable task) {
    lock.lock();
    try {
      listed(queue).tasks.add(task);
      dispatch();
    } finally {
      lock.unlock();
    }
  }

  /** Submits tasks, and runs the statement's on this thread for as long as it is their turn. */
  public void submitAndRun(StatementControl statement, List<? extends Runnable> tasks) {
    lock.lock();
    try {
      StatementQueue queue = listed(statement.queue());
      queue.tasks.addAll(tasks);
      // One worker more than is needed: Linux often queues a woken thread behind its waker while
      // another processor idles, and seldom does so to two.
      dispatch();
      while (nextTaskOwner() == queue) {
        runTaskOf(queue);
      }
    } finally {
      dispatch();
      lock.unlock();
    }
  }

  /** Runs something that waits for tasks, and meanwhile leaves this thread's turn to others. */
  public static void waitFor(Runnable wait) {
    WorkerSlot slot = WorkerSlot.current();
    if (slot == null) {
      wait.run();
    } else {
      slot.waitFor(wait);
    }
  }

  /** Ends the workers as soon as they are idle, so that the driver can be unloaded. */
  public void dismissWorkers() {
    lock.lock();
    try {
      dismissed = true;
      workArrived.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Whether several statements have tasks. */
  public boolean isContended() {
    return queueCount > 1;
  }

  /**
   * Whether a task that started at this {@link System#nanoTime} should leave the rest for later.
   */
  public boolean isTurnOver(long started) {
    long slice = sliceNanos;
    return slice != NO_LIMIT && System.nanoTime() - started > slice;
  }

  long sliceNanos() {
    return sliceNanos;
  }

  /** A statement that is alone, and may use all processors, takes nothing from anybody. */
  boolean mustTakeTurns(StatementQueue queue) {
    return queueCount > (queue.listed ? 1 : 0) || queue.statement.maxThreads() < size;
  }

  /** Ends the thread's turn, if it has one, and waits for another. */
  void pause(StatementQueue queue, boolean hadTurn, long nanos) {
    Condition resumed = lock.newCondition();
    boolean interrupted = false;
    lock.lock();
    try {
      listed(queue).paused.add(resumed);
      if (hadTurn) {
        charge(queue, nanos);
      }
      dispatch();
      while (queue.paused.contains(resumed)) {
        try {
          if (resumed.awaitNanos(POLL_NANOS) <= 0
              && (queue.statement.isStopping() || System.nanoTime() - lastTurnStarted > STALL_NANOS)
              && queue.paused.remove(resumed)) {
            startTurn(queue);
            dispatch();
          }
        } catch (InterruptedException e) {
          interrupted = true;
          queue.statement.cancelByInterrupt();
        }
      }
    } finally {
      lock.unlock();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  void endTurn(StatementQueue queue, long nanos) {
    lock.lock();
    try {
      charge(queue, nanos);
      dispatch();
    } finally {
      lock.unlock();
    }
  }

  private StatementQueue listed(StatementQueue queue) {
    dismissed = false;
    if (!queue.listed) {
      queue.enter(leastPlace());
      queues.add(queue);
      queueCount = queues.size();
    }
    return queue;
  }

  private long leastPlace() {
    long least = queues.isEmpty() ? 0 : Long.MAX_VALUE;
    for (StatementQueue queue : queues) {
      least = Math.min(least, queue.place());
    }
    return least;
  }

  private void startTurn(StatementQueue queue) {
    queue.startTurn();
    turns++;
    lastTurnStarted = System.nanoTime();
  }

  private void charge(StatementQueue queue, long nanos) {
    queue.endTurn(nanos, leastPlace());
    turns--;
    if (queue.isIdle()) {
      queue.listed = false;
      queues.remove(queue);
      queueCount = queues.size();
    }
  }

  /** Hands out the turns that are free. */
  private void dispatch() {
    if (nextTaskOwner() != null) {
      if (freeWorkers == 0) {
        Threads.daemon("coppice-worker", this::work).start();
        freeWorkers++;
      }
      workArrived.signal();
    }
    sliceNanos = fittingSlice();
  }

  private long fittingSlice() {
    long slice = turns > size ? HURRIED_SLICE_NANOS : NO_LIMIT;
    for (StatementQueue queue : queues) {
      if (!queue.paused.isEmpty() || (turns >= size && queue.wantsTurn())) {
        slice = Math.min(slice, queue.isUrgent() ? HURRIED_SLICE_NANOS : SLICE_NANOS);
      }
    }
    return slice;
  }

  /** Resumes the paused threads whose turn it is, and returns whose task may start then. */
  private @Nullable StatementQueue nextTaskOwner() {
    StatementQueue next = neediest();
    while (next != null && !next.paused.isEmpty()) {
      startTurn(next);
      next.paused.remove().signal();
      next = neediest();
    }
    return next;
  }

  /**
   * The statement whose turn it is, if one may start now. An urgent one does not wait for a free
   * turn, whose holder may be syncing a file; the others soon give way to make up for it.
   */
  private @Nullable StatementQueue neediest() {
    long now = System.nanoTime();
    StatementQueue neediest = null;
    for (StatementQueue queue : queues) {
      if (queue.wantsTurn() && (neediest == null || queue.rank(now) < neediest.rank(now))) {
        neediest = queue;
      }
    }
    boolean hurried = neediest != null && !neediest.hasTurn() && neediest.isUrgent();
    return turns < (hurried ? 2 * size : size) ? neediest : null;
  }

  private void work() {
    lock.lock();
    try {
      for (StatementQueue queue = awaitTask(); queue != null; queue = awaitTask()) {
        freeWorkers--;
        // An interrupt that came during another statement's task is not meant for this one.
        Thread.interrupted();
        try {
          runTaskOf(queue);
        } finally {
          freeWorkers++;
        }
      }
    } finally {
      freeWorkers--;
      dispatch();
      lock.unlock();
    }
  }

  private @Nullable StatementQueue awaitTask() {
    long patience = IDLE_NANOS;
    while (true) {
      StatementQueue next = nextTaskOwner();
      sliceNanos = fittingSlice();
      // Workers beyond the pool's size stood in for paused ones.
      if (next != null || patience <= 0 || dismissed || freeWorkers > 4 * size) {
        return next;
      }
      try {
        patience = workArrived.awaitNanos(patience);
      } catch (InterruptedException e) {
        patience = 0;
      }
    }
  }

  /** Lets go of the lock while the task runs. The caller sees to the turn that it frees. */
  private void runTaskOf(StatementQueue queue) {
    Runnable task = queue.tasks.remove();
    startTurn(queue);
    WorkerSlot slot = new WorkerSlot(this, queue, true);
    try {
      dispatch();
      lock.unlock();
      try {
        task.run();
      } finally {
        lock.lock();
      }
    } finally {
      slot.vacate(nanos -> charge(queue, nanos));
    }
  }
}
