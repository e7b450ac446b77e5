package dev.coppice.engine.schedule;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs a step that works on millions of rows at once, such as building a join's table, so that the
 * statement can still be stopped at once. Another thread stands in for the statement's own, which
 * watches for a cancel. The stand-in takes turns and stops at its yield points, which may be far
 * apart; so the step must touch no file, as it may outlast the statement.
 */
public final class LongStep {
  private static final int MANY_ROWS = 1 << 19;
  private static final long WATCH_MILLIS = 10;

  private LongStep() {}

  public static <T> T run(long rows, StatementControl control, Supplier<T> step) {
    if (rows < MANY_ROWS) {
      return step.get();
    }
    FutureTask<T> task = new FutureTask<>(() -> Scheduler.shared().attend(control, step));
    Thread standIn = new Thread(task, "coppice-stand-in");
    standIn.setDaemon(true);
    standIn.start();
    Scheduler.waitFor(() -> await(task, control));
    return await(task, control);
  }

  private static <T> T await(FutureTask<T> task, StatementControl control) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
          control.throwIfStopping();
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (ExecutionException e) {
          if (e.getCause() instanceof Error error) {
            throw error;
          }
          throw (RuntimeException) requireNonNull(e.getCause());
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
