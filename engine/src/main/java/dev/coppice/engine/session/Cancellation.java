package dev.coppice.engine.session;

import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import java.time.Duration;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Lets a time-out or another thread stop one call, before, while and after it starts its work. */
public final class Cancellation {
  private final Duration timeout;
  private @Nullable StatementControl control;
  private boolean cancelled;

  /** A time-out of zero is none. */
  public Cancellation(Duration timeout) {
    this.timeout = timeout;
  }

  public synchronized void cancel() {
    cancelled = true;
    if (control != null) {
      control.cancel();
    }
  }

  /** How far the call has come, or nothing while no work is known. */
  public synchronized OptionalDouble fractionDone() {
    if (control == null || control.progress().expected() == 0) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        Math.min(1, (double) control.progress().done() / control.progress().expected()));
  }

  synchronized StatementControl newControl(
      int threads, MemoryBudget budget, DatabaseActivity activity) {
    StatementControl fresh = new StatementControl(Scheduler.shared(), threads, budget, activity);
    if (!timeout.isZero()) {
      fresh.setTimeout(timeout);
    }
    if (cancelled) {
      fresh.cancel();
    }
    control = fresh;
    return fresh;
  }
}
