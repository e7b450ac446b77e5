package dev.coppice.engine.runtime.schedule;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;

/** One statement's waiting tasks and used time. The {@link Scheduler}'s lock guards it. */
final class StatementQueue {
  /**
   * A statement is short until it has had this much time, and meanwhile is as far ahead in line.
   */
  private static final long HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  /** How much of the time that a statement had beyond the others is held against it. */
  private static final long MOST_LEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  final StatementControl statement;
  final Queue<Runnable> tasks = new ArrayDeque<>();

  /** Threads that yielded in the middle of their work. Each goes on when it is taken from here. */
  final Queue<Condition> paused = new ArrayDeque<>();

  /** The threads that work for it now, with a slice or without. Needs no lock. */
  final AtomicInteger busyThreads = new AtomicInteger();

  volatile boolean listed;
  private int runningSlices;
  private long usedNanos;

  /** The time that it has had, on a scale that means something only beside the other queues'. */
  private long virtualTime;

  private long unservedSince;

  StatementQueue(StatementControl statement) {
    this.statement = statement;
  }

  long virtualTime() {
    return virtualTime;
  }

  /** Levels it with the statement that has had least: next in line, but with no debt to collect. */
  void enter(long leastVirtualTime) {
    virtualTime =
        Math.max(leastVirtualTime, Math.min(virtualTime, leastVirtualTime + MOST_LEAD_NANOS));
    unservedSince = System.nanoTime();
    listed = true;
  }

  void startSlice() {
    runningSlices++;
  }

  void endSlice(long nanos, long leastVirtualTime) {
    runningSlices--;
    usedNanos += nanos;
    virtualTime = Math.min(virtualTime + nanos, leastVirtualTime + MOST_LEAD_NANOS);
    unservedSince = System.nanoTime();
  }

  boolean isRunnable() {
    return hasWork() && runningSlices < statement.maxThreads();
  }

  boolean isIdle() {
    return runningSlices == 0 && !hasWork();
  }

  private boolean hasWork() {
    return !tasks.isEmpty() || !paused.isEmpty();
  }

  /** Whether somebody expects it to end at any moment. */
  boolean isUrgent() {
    return usedNanos < HEAD_START_NANOS || statement.isStopping();
  }

  boolean hasSlice() {
    return runningSlices > 0;
  }

  /** The least goes first. Waiting counts too, so that no flood of short queries starves it. */
  long rank(long now) {
    if (statement.isStopping()) {
      return Long.MIN_VALUE;
    }
    return virtualTime
        - (usedNanos < HEAD_START_NANOS ? HEAD_START_NANOS : 0)
        - (runningSlices == 0 ? now - unservedSince : 0);
  }
}
