package dev.coppice.engine.runtime.pipeline;

import dev.coppice.engine.runtime.schedule.Scheduler;

/** The processor time of a statement: its own thread's while not waiting, plus its tasks'. */
final class WorkClock {
  private long correction;

  long nanos() {
    return System.nanoTime() + correction;
  }

  void add(long taskNanos) {
    correction += taskNanos;
  }

  void waitFor(Runnable wait) {
    long start = System.nanoTime();
    Scheduler.waitFor(wait);
    correction -= System.nanoTime() - start;
  }
}
