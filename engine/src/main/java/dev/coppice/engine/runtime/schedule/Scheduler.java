package dev.coppice.engine.runtime.schedule;

import dev.coppice.storage.core.work.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one pool that serves every statement of the process.
 *
 * <p>It hands out <em>turns</em>, as many at a time as there are processors, each to the statement
 * that has had the least time. A turn ends with its task or, while others wait, after a few
 * milliseconds: the task then either submits the rest of itself, or is paused in {@link
 * StatementControl#check} and keeps its thread. So no statement holds the pool, however long its
 * tasks are.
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
  private final List<StatementQueue> shares = new ArrayList<>();
  private int freeWorkers;
  private boolean dismissed;
  private int turns;
  private long lastTurnStarted;
  private volatile int shareCount;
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

  /** Runs tasks on the statement's behalf. Whoever waits for them does so in {@link #waitFor}. */
  public Executor executor(StatementControl statement) {
    return task -> {
      lock.lock();
      try {
        listed(statement.share()).tasks.add(task);
        dispatch();
      } finally {
        lock.unlock();
      }
    };
  }

  /** Submits tasks, and runs the statement's on this thread for as long as it is their turn. */
  public void joinIn(StatementControl statement, List<? extends Runnable> tasks) {
    lock.lock();
    try {
      StatementQueue share = listed(statement.share());
      share.tasks.addAll(tasks);
      // One worker more than is needed: Linux often queues a woken thread behind its waker while
      // another processor idles, and seldom does so to two.
      dispatch();
      while (nextTaskOwner() == share) {
        runTaskOf(share);
      }
    } finally {
      dispatch();
      lock.unlock();
    }
  }

  /** Does a statement's work on the calling thread, which takes turns if the work is long. */
  public <T> T attend(StatementControl statement, Supplier<T> work) {
    if (WorkerSlot.current() != null) {
      return work.get();
    }
    try (WorkerSlot unused = new WorkerSlot(this, statement.share(), false)) {
      return work.get();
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
    return shareCount > 1;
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
  boolean mustTakeTurns(StatementQueue share) {
    return shareCount > (share.listed ? 1 : 0) || share.statement.maxThreads() < size;
  }

  /** Ends the thread's turn, if it has one, and waits for another. */
  void pause(StatementQueue share, boolean hadTurn, long nanos) {
    Condition resumed = lock.newCondition();
    boolean interrupted = false;
    lock.lock();
    try {
      listed(share).paused.add(resumed);
      if (hadTurn) {
        charge(share, nanos);
      }
      dispatch();
      while (share.paused.contains(resumed)) {
        try {
          if (resumed.awaitNanos(POLL_NANOS) <= 0
              && (share.statement.isStopping() || System.nanoTime() - lastTurnStarted > STALL_NANOS)
              && share.paused.remove(resumed)) {
            startTurn(share);
            dispatch();
          }
        } catch (InterruptedException e) {
          interrupted = true;
          share.statement.cancelByInterrupt();
        }
      }
    } finally {
      lock.unlock();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  void endTurn(StatementQueue share, long nanos) {
    lock.lock();
    try {
      charge(share, nanos);
      dispatch();
    } finally {
      lock.unlock();
    }
  }

  private StatementQueue listed(StatementQueue share) {
    dismissed = false;
    if (!share.listed) {
      share.enter(leastPlace());
      shares.add(share);
      shareCount = shares.size();
    }
    return share;
  }

  private long leastPlace() {
    long least = shares.isEmpty() ? 0 : Long.MAX_VALUE;
    for (StatementQueue share : shares) {
      least = Math.min(least, share.place());
    }
    return least;
  }

  private void startTurn(StatementQueue share) {
    share.startTurn();
    turns++;
    lastTurnStarted = System.nanoTime();
  }

  private void charge(StatementQueue share, long nanos) {
    share.endTurn(nanos, leastPlace());
    turns--;
    if (share.isIdle()) {
      share.listed = false;
      shares.remove(share);
      shareCount = shares.size();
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
    for (StatementQueue share : shares) {
      if (!share.paused.isEmpty() || (turns >= size && share.wantsTurn())) {
        slice = Math.min(slice, share.isUrgent() ? HURRIED_SLICE_NANOS : SLICE_NANOS);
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
    for (StatementQueue share : shares) {
      if (share.wantsTurn() && (neediest == null || share.rank(now) < neediest.rank(now))) {
        neediest = share;
      }
    }
    boolean hurried = neediest != null && !neediest.hasTurn() && neediest.isUrgent();
    return turns < (hurried ? 2 * size : size) ? neediest : null;
  }

  private void work() {
    lock.lock();
    try {
      for (StatementQueue share = awaitTask(); share != null; share = awaitTask()) {
        freeWorkers--;
        // An interrupt that came during another statement's task is not meant for this one.
        Thread.interrupted();
        try {
          runTaskOf(share);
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
  private void runTaskOf(StatementQueue share) {
    Runnable task = share.tasks.remove();
    startTurn(share);
    WorkerSlot slot = new WorkerSlot(this, share, true);
    try {
      dispatch();
      lock.unlock();
      try {
        task.run();
      } finally {
        lock.lock();
      }
    } finally {
      slot.vacate(nanos -> charge(share, nanos));
    }
  }
}
