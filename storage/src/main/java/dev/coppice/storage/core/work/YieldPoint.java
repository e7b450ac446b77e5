package dev.coppice.storage.core.work;

import org.jspecify.annotations.Nullable;

/**
 * The one way in which long work is cancelled, timed out or made to wait for other statements. Any
 * loop that can run for more than a few milliseconds, in any module, passes a yield point now and
 * then. On a thread that works for no statement, passing does nothing.
 */
public final class YieldPoint {
  private static final int ROWS_BETWEEN = 1 << 14;
  private static final ThreadLocal<@Nullable Runnable> SUPERVISOR = new ThreadLocal<>();

  private YieldPoint() {}

  /** Throws if this thread's statement must stop, and may wait for its next time slice. */
  public static void pass() {
    Runnable supervisor = SUPERVISOR.get();
    if (supervisor != null) {
      supervisor.run();
    }
  }

  /** For a loop with some work for each row, which passes once in many rows. */
  public static void passAt(int row) {
    if (row % ROWS_BETWEEN == ROWS_BETWEEN - 1) {
      pass();
    }
  }

  /** For a quick step over so many rows. Few rows do not pass. */
  public static void passBefore(int rows) {
    if (rows >= ROWS_BETWEEN) {
      pass();
    }
  }

  /** Runs a tight loop over so many rows range by range, and passes between the ranges. */
  public static void inRanges(int rows, RangeLoop loop) {
    for (int from = 0; from < rows; from += ROWS_BETWEEN) {
      passBefore(from);
      loop.run(from, Math.min(rows, from + ROWS_BETWEEN));
    }
  }

  /** A loop over the rows {@code [from, to)}. */
  public interface RangeLoop {
    void run(int from, int to);
  }

  /** Sets what this thread runs at each yield point, and returns what it ran before. */
  public static @Nullable Runnable superviseBy(@Nullable Runnable supervisor) {
    Runnable before = SUPERVISOR.get();
    SUPERVISOR.set(supervisor);
    return before;
  }
}
