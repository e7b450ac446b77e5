package dev.coppice.storage.core.work;

import org.jspecify.annotations.Nullable;

/**
 * A place in long work where its thread may be made to wait for others, or be stopped by an
 * exception. Loops that run for more than a few milliseconds pass one now and then. On a thread
 * that nobody supervises, passing does nothing.
 */
public final class YieldPoint {
  private static final int ROWS_BETWEEN = 1 << 14;
  private static final ThreadLocal<@Nullable Runnable> SUPERVISOR = new ThreadLocal<>();

  private YieldPoint() {}

  public static void pass() {
    Runnable supervisor = SUPERVISOR.get();
    if (supervisor != null) {
      supervisor.run();
    }
  }

  /** For a loop over rows, which passes once in many. */
  public static void passAt(int row) {
    if (row % ROWS_BETWEEN == ROWS_BETWEEN - 1) {
      pass();
    }
  }

  /** Sets what this thread runs at each yield point, and returns what it ran before. */
  public static @Nullable Runnable superviseBy(@Nullable Runnable supervisor) {
    Runnable before = SUPERVISOR.get();
    SUPERVISOR.set(supervisor);
    return before;
  }
}
