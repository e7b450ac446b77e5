package dev.coppice.engine.runtime.schedule;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;

/** One statement's standing with the {@link Scheduler}, whose lock guards it. */
final class StatementQueue {
  /**
   * A statement is short until it has had this much time, and meanwhile is as far ahead in line.
   */
  private static final long HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  /** How much of the time that a statement had beyond the others is held against it. */
  private static final long MOST_LEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  final StatementControl statement;
  final Queue<Runnable> tasks = new ArrayDeque<>();

  /** Threads that gave way in the middle of their work. Each goes on when it is taken from here. */
  final Queue<Condition> paused = new ArrayDeque<>();

  /** The threads that work for it now, with a turn or without. Needs no lock. */
  final AtomicInteger busyThreads = new AtomicInteger();

  volatile boolean listed;
  private int turns;
  private long usedNanos;

  /** The time that it has had, on a scale that means something only beside the other queues'. */
  private long place;

  private long unservedSince;

  StatementQueue(StatementControl statement) {
    this.statement = statement;
  }

  long place() {
    return place;
  }

  /** Levels it with the statement that has had least: next in line, but with no debt to collect. */
  void enter(long leastPlace) {
    place = Math.max(leastPlace, Math.min(place, leastPlace + MOST_LEAD_NANOS));
    unservedSince = System.nanoTime();
    listed = true;
  }

  void startTurn() {
    turns++;
  }

  void endTurn(long nanos, long leastPlace) {
    turns--;
    usedNanos += nanos;
    place = Math.min(place + nanos, leastPlace + MOST_LEAD_NANOS);
    unservedSince = System.nanoTime();
  }

  boolean wantsTurn() {
    return hasWork() && turns < statement.maxThreads();
  }

  boolean isIdle() {
    return turns == 0 && !hasWork();
  }

  private boolean hasWork() {
    return !tasks.isEmpty() || !paused.isEmpty();
  }

  /** Whether somebody expects it to end at any moment. */
  boolean isUrgent() {
    return usedNanos < HEAD_START_NANOS || statement.isStopping();
  }

  boolean hasTurn() {
    return turns > 0;
  }

  /** The least goes first. Waiting counts too, so that no flood of short queries starves it. */
  long rank(long now) {
    if (statement.isStopping()) {
      return Long.MIN_VALUE;
    }
    return place
        - (usedNanos < HEAD_START_NANOS ? HEAD_START_NANOS : 0)
        - (turns == 0 ? now - unservedSince : 0);
  }
}
