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
 * The thread pool that serves every statement of the process.
 *
 * <p>It runs as many time slices at once as there are processors, and gives the next to the
 * statement that has had the least time. A slice ends with its task or, while others wait, after a
 * few milliseconds: the task then either submits the rest of itself, or is paused at a {@link
 * YieldPoint} and keeps its thread. So no statement holds the pool, however long its tasks are.
 */
public final class Scheduler {
  static final long NO_LIMIT = Long.MAX_VALUE;

  private static final Scheduler SHARED = new Scheduler(Runtime.getRuntime().availableProcessors());

  /** Long enough to repay filling the processor's caches anew. */
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(8);

  private static final long URGENT_SLICE_NANOS = TimeUnit.MICROSECONDS.toNanos(250);

  /** How often a paused thread checks whether its statement was stopped. */
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /**
   * When no slice has ended for so long, the running threads may need a lock of a paused thread.
   */
  private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** A worker that has had nothing to do for this long ends. */
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final int size;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();
  private final List<StatementQueue> queues = new ArrayList<>();
  private int freeWorkers;
  private boolean dismissed;
  private int runningSlices;
  private long lastSliceStarted;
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
    thenDispatch(() -> listed(queue).tasks.add(task));
  }

  /** Submits tasks, and runs the statement's on this thread for as long as it is next in line. */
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

  /** Runs something that waits for tasks, and meanwhile leaves this thread's slice to others. */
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
  public boolean isSliceOver(long started) {
    long slice = sliceNanos;
    return slice != NO_LIMIT && System.nanoTime() - started > slice;
  }

  long sliceNanos() {
    return sliceNanos;
  }

  /** A statement that is alone, and may use all processors, takes nothing from anybody. */
  boolean mustYield(StatementQueue queue) {
    return queueCount > (queue.listed ? 1 : 0) || queue.statement.maxThreads() < size;
  }

  /** Ends the thread's slice, if it has one, and waits for another. */
  void pause(StatementQueue queue, boolean hadSlice, long nanos) {
    Condition resumed = lock.newCondition();
    boolean interrupted = false;
    lock.lock();
    try {
      listed(queue).paused.add(resumed);
      if (hadSlice) {
        charge(queue, nanos);
      }
      dispatch();
      while (queue.paused.contains(resumed)) {
        try {
          if (resumed.awaitNanos(POLL_NANOS) <= 0
              && (queue.statement.isStopping()
                  || System.nanoTime() - lastSliceStarted > STALL_NANOS)
              && queue.paused.remove(resumed)) {
            startSlice(queue);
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

  void endSlice(StatementQueue queue, long nanos) {
    thenDispatch(() -> charge(queue, nanos));
  }

  private void thenDispatch(Runnable change) {
    lock.lock();
    try {
      change.run();
      dispatch();
    } finally {
      lock.unlock();
    }
  }

  private StatementQueue listed(StatementQueue queue) {
    dismissed = false;
    if (!queue.listed) {
      queue.enter(leastVirtualTime());
      queues.add(queue);
      queueCount = queues.size();
    }
    return queue;
  }

  private long leastVirtualTime() {
    long least = queues.isEmpty() ? 0 : Long.MAX_VALUE;
    for (StatementQueue queue : queues) {
      least = Math.min(least, queue.virtualTime());
    }
    return least;
  }

  private void startSlice(StatementQueue queue) {
    queue.startSlice();
    runningSlices++;
    lastSliceStarted = System.nanoTime();
  }

  private void charge(StatementQueue queue, long nanos) {
    queue.endSlice(nanos, leastVirtualTime());
    runningSlices--;
    if (queue.isIdle()) {
      queue.listed = false;
      queues.remove(queue);
      queueCount = queues.size();
    }
  }

  /** Starts slices while processors are free. */
  private void dispatch() {
    if (nextTaskOwner() != null) {
      if (freeWorkers == 0) {
        Threads.daemon("coppice-worker", this::work).start();
        freeWorkers++;
      }
      workArrived.signal();
    }
    sliceNanos = sliceLength();
  }

  private long sliceLength() {
    long slice = runningSlices > size ? URGENT_SLICE_NANOS : NO_LIMIT;
    for (StatementQueue queue : queues) {
      if (!queue.paused.isEmpty() || (runningSlices >= size && queue.isRunnable())) {
        slice = Math.min(slice, queue.isUrgent() ? URGENT_SLICE_NANOS : SLICE_NANOS);
      }
    }
    return slice;
  }

  /** Resumes the paused threads that are next in line, and returns whose task may start then. */
  private @Nullable StatementQueue nextTaskOwner() {
    StatementQueue next = nextInLine();
    while (next != null && !next.paused.isEmpty()) {
      startSlice(next);
      next.paused.remove().signal();
      next = nextInLine();
    }
    return next;
  }

  /**
   * The statement that is next in line, if one may start now. An urgent one does not wait for a
   * free processor, whose thread may be syncing a file; the others soon yield to make up for it.
   */
  private @Nullable StatementQueue nextInLine() {
    long now = System.nanoTime();
    StatementQueue nextInLine = null;
    for (StatementQueue queue : queues) {
      if (queue.isRunnable() && (nextInLine == null || queue.rank(now) < nextInLine.rank(now))) {
        nextInLine = queue;
      }
    }
    boolean urgent = nextInLine != null && !nextInLine.hasSlice() && nextInLine.isUrgent();
    return runningSlices < (urgent ? 2 * size : size) ? nextInLine : null;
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
    long idleNanos = IDLE_NANOS;
    while (true) {
      StatementQueue next = nextTaskOwner();
      sliceNanos = sliceLength();
      // Workers beyond the pool's size stood in for paused ones.
      if (next != null || idleNanos <= 0 || dismissed || freeWorkers > 4 * size) {
        return next;
      }
      try {
        idleNanos = workArrived.awaitNanos(idleNanos);
      } catch (InterruptedException e) {
        idleNanos = 0;
      }
    }
  }

  /** Lets go of the lock while the task runs. The caller dispatches the processor that it frees. */
  private void runTaskOf(StatementQueue queue) {
    Runnable task = queue.tasks.remove();
    startSlice(queue);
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
