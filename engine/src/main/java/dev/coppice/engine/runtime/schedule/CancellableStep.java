package dev.coppice.engine.runtime.schedule;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.coppice.storage.core.work.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Runs a step that works on millions of rows at once, such as building a join's table, so that the
 * statement can still be stopped at once. Another thread stands in for the statement's own, which
 * watches for a cancel. The stand-in takes turns and stops at its yield points, which may be far
 * apart; so the step must touch no file, as it may outlast the statement.
 */
public final class CancellableStep {
  private static final int MANY_ROWS = 1 << 19;
  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(10);

  private CancellableStep() {}

  public static <T> T run(long rows, StatementControl control, Supplier<T> step) {
    if (rows < MANY_ROWS) {
      return step.get();
    }
    FutureTask<T> task = new FutureTask<>(() -> Scheduler.shared().attend(control, step));
    Threads.daemon("coppice-stand-in", task).start();
    Scheduler.waitFor(() -> await(task, control));
    return await(task, control);
  }

  private static <T> T await(FutureTask<T> task, StatementControl control) {
    while (true) {
      try {
        return Uninterruptibles.getUninterruptibly(task, BETWEEN_CHECKS);
      } catch (TimeoutException notYet) {
        control.throwIfStopping();
      } catch (ExecutionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw (RuntimeException) requireNonNull(e.getCause());
      }
    }
  }
}
