package dev.coppice.planner.effort;

import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.work.YieldPoint;
import java.util.function.Supplier;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.jspecify.annotations.Nullable;

/**
 * What the planning on this thread has spent. It belongs to the thread because Calcite stands
 * between the planner's entry and most of its loops. Outside {@link #spend} nothing is counted.
 */
public final class Effort {
  private static final ThreadLocal<@Nullable Effort> CURRENT = new ThreadLocal<>();

  /** So many levels of any kind fit even a small stack. */
  private static final int SHALLOW = 24;

  private final boolean hasLargeStack;

  private long parts;
  private long steps;

  private Effort(boolean hasLargeStack) {
    this.hasLargeStack = hasLargeStack;
  }

  /**
   * Does some work that has no side effects. If it proves deep, it starts again on a large stack.
   */
  public static <T> T spend(Supplier<T> work) {
    try {
      return new Effort(/* hasLargeStack= */ false).on(work);
    } catch (RuntimeException | StackOverflowError failure) {
      if (!Stacks.overflowed(failure)) {
        throw failure;
      }
    }
    return Stacks.onLarge(() -> new Effort(/* hasLargeStack= */ true).on(work));
  }

  private <T> T on(Supplier<T> work) {
    Effort outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      if (outer == null) {
        CURRENT.remove();
        // Calcite leaves this on the caller's thread, where it would keep the driver loaded.
        RelMetadataQueryBase.THREAD_PROVIDERS.remove();
      } else {
        CURRENT.set(outer);
      }
    }
  }

  /** Counts what has been built or copied, which can double at each level of a short text. */
  public static void add(long steps, long parts) {
    Effort effort = CURRENT.get();
    if (effort != null) {
      Maximum.PLAN_STEPS.check(effort.steps += steps);
      Maximum.PLAN_PARTS.check(effort.parts += parts);
      YieldPoint.pass();
    }
  }

  /**
   * Announces so many levels that later passes will recurse through. It gives up the caller's stack
   * before that is full, as an overflow inside a static initializer disables the class for good.
   */
  public static void descend(int levels) {
    if (levels > SHALLOW) {
      Effort effort = CURRENT.get();
      if (effort != null && !effort.hasLargeStack) {
        throw new StackOverflowError("the statement needs a large stack");
      }
    }
  }
}
