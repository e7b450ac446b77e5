package dev.coppice.engine.schedule;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one pool of workers that serves every statement of the process.
 *
 * <p>Work comes in short tasks. After each, a worker turns to the statement that has had the least
 * processor time, so a short query passes a long one and no statement holds the pool. A statement's
 * own thread may take a worker's turn, which spares a short query two hand-overs; no more tasks run
 * at once for that.
 */
public final class Scheduler {
  private static final Scheduler SHARED = new Scheduler(Runtime.getRuntime().availableProcessors());

  /** A worker that has had nothing to do for this long ends, so that the driver can be unloaded. */
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** A statement that has tasks. */
  private static final class Share {
    private final StatementControl statement;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int running;
    private long nanos;

    Share(StatementControl statement, long nanos) {
      this.statement = statement;
      this.nanos = nanos;
    }

    boolean canStart() {
      return !waiting.isEmpty() && running < statement.maxThreads();
    }
  }

  private final int size;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition workArrived = lock.newCondition();
  private final Map<StatementControl, Share> shares = new LinkedHashMap<>();
  private int workers;
  private int running;
  private volatile boolean contended;

  Scheduler(int size) {
    this.size = size;
  }

  public static Scheduler shared() {
    return SHARED;
  }

  public int size() {
    return size;
  }

  /** Runs tasks on the statement's behalf. They must not wait for one another. */
  public Executor executor(StatementControl statement) {
    return task -> {
      lock.lock();
      try {
        shareOf(statement).waiting.add(task);
        wakeWorker();
      } finally {
        lock.unlock();
      }
    };
  }

  /** Submits tasks, and runs the statement's on this thread for as long as it is their turn. */
  public void joinIn(StatementControl statement, List<? extends Runnable> tasks) {
    lock.lock();
    try {
      Share share = shareOf(statement);
      share.waiting.addAll(tasks);
      // One worker more than is needed: Linux often queues a woken thread behind its waker while
      // another processor idles, and seldom does so to two.
      wakeWorker();
      while (neediest() == share) {
        runTaskOf(share);
      }
    } finally {
      wakeWorker();
      lock.unlock();
    }
  }

  /** Whether several statements have tasks. If not, a task has no reason to give way. */
  public boolean isContended() {
    return contended;
  }

  private Share shareOf(StatementControl statement) {
    Share share = shares.get(statement);
    if (share == null) {
      // Level with the statement that has had least: next in line, but with no debt to collect.
      long least = shares.values().stream().mapToLong(other -> other.nanos).min().orElse(0);
      share = new Share(statement, least);
      shares.put(statement, share);
      contended = shares.size() > 1;
    }
    return share;
  }

  private void wakeWorker() {
    if (neediest() == null) {
      return;
    }
    if (workers < size && !lock.hasWaiters(workArrived)) {
      Thread worker = new Thread(this::work, "coppice-worker");
      worker.setDaemon(true);
      worker.start();
      workers++;
    }
    workArrived.signal();
  }

  /** The statement whose turn it is, if a task may start now. */
  private @Nullable Share neediest() {
    Share neediest = null;
    for (Share share : shares.values()) {
      if (share.canStart() && (neediest == null || share.nanos < neediest.nanos)) {
        neediest = share;
      }
    }
    return running < size ? neediest : null;
  }

  private void work() {
    lock.lock();
    try {
      for (Share share = awaitShare(); share != null; share = awaitShare()) {
        runTaskOf(share);
      }
    } finally {
      workers--;
      lock.unlock();
    }
  }

  private @Nullable Share awaitShare() {
    long patience = IDLE_NANOS;
    while (true) {
      Share neediest = neediest();
      if (neediest != null || patience <= 0) {
        return neediest;
      }
      try {
        patience = workArrived.awaitNanos(patience);
      } catch (InterruptedException e) {
        patience = 0;
      }
    }
  }

  /** Lets go of the lock while the task runs. */
  private void runTaskOf(Share share) {
    Runnable task = share.waiting.remove();
    share.running++;
    running++;
    wakeWorker();
    lock.unlock();
    long start = System.nanoTime();
    try {
      task.run();
    } finally {
      lock.lock();
      share.nanos += System.nanoTime() - start;
      running--;
      if (--share.running == 0 && share.waiting.isEmpty()) {
        shares.remove(share.statement);
        contended = shares.size() > 1;
      }
    }
  }
}
