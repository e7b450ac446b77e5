package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.core.work.Threads;
import dev.coppice.storage.file.DiskFailures;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs each open database's housekeeping once a second. The timer only hands rounds out, so that a
 * slow disk holds up no other database. All threads end when no database is open.
 */
final class Housekeeper implements Runnable {
  private static final long PERIOD_MILLIS = 1000;
  private static final long IDLE_MILLIS = 1200;

  private static final ScheduledThreadPoolExecutor TIMER = newTimer();
  private static final Executor WORKERS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_MILLIS,
          TimeUnit.MILLISECONDS,
          new SynchronousQueue<>(),
          task -> Threads.daemon("coppice-housekeeper", task));

  private final Runnable round;
  private final AtomicBoolean running = new AtomicBoolean();

  private Housekeeper(Runnable round) {
    this.round = round;
  }

  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, task -> Threads.daemon("coppice-timer", task));
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(IDLE_MILLIS, TimeUnit.MILLISECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  /** A round is left out while the last one runs. One that fails does not end the series. */
  static Future<?> everySecond(Runnable round) {
    Housekeeper rounds = new Housekeeper(round);
    return TIMER.scheduleWithFixedDelay(
        rounds::handOut, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void handOut() {
    try {
      if (!running.get()) {
        WORKERS.execute(this);
      }
    } catch (RuntimeException | Error e) {
      DiskFailures.note(e);
    }
  }

  @Override
  public void run() {
    if (running.compareAndSet(false, true)) {
      try {
        round.run();
      } catch (RuntimeException | Error e) {
        DiskFailures.note(e);
      } finally {
        running.set(false);
      }
    }
  }
}
