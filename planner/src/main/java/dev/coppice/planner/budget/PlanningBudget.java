package dev.coppice.planner.budget;

import com.google.common.base.Throwables;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the planning on this thread has spent. It belongs to the thread because Calcite stands
 * between the planner's entry and most of its loops. Outside {@link #spend} nothing is counted.
 */
public final class PlanningBudget {
  private static final ThreadLocal<@Nullable PlanningBudget> CURRENT = new ThreadLocal<>();

  /** So many levels of any kind fit even a small stack. */
  private static final int SHALLOW = 24;

  /**
   * Ends the attempt on the caller's stack. An error, so that no handler of exceptions stops it.
   */
  private static final class NeedsLargeStack extends Error {
    private static final long serialVersionUID = 1;
  }

  private final boolean hasLargeStack;

  private long parts;
  private long steps;

  private PlanningBudget(boolean hasLargeStack) {
    this.hasLargeStack = hasLargeStack;
  }

  /**
   * Does some work that has no side effects. If it proves deep, it starts again on a large stack.
   */
  static <T> T spend(Supplier<T> work) {
    try {
      return new PlanningBudget(/* hasLargeStack= */ false).on(work);
    } catch (RuntimeException | NeedsLargeStack | StackOverflowError failure) {
      // Calcite may have wrapped it.
      if (Throwables.getCausalChain(failure).stream()
          .noneMatch(
              cause -> cause instanceof NeedsLargeStack || cause instanceof StackOverflowError)) {
        throw failure;
      }
    }
    return DeepStack.onLarge(() -> new PlanningBudget(/* hasLargeStack= */ true).on(work));
  }

  private <T> T on(Supplier<T> work) {
    PlanningBudget outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      if (outer == null) {
        CURRENT.remove();

      } else {
        CURRENT.set(outer);
      }
    }
  }

  /** Counts what has been built or copied, which can double at each level of a short text. */
  public static void add(long steps, long parts) {
    PlanningBudget budget = CURRENT.get();
    if (budget != null) {
      ProductLimit.PLAN_STEPS.check(budget.steps += steps);
      ProductLimit.PLAN_PARTS.check(budget.parts += parts);
      YieldPoint.pass();
    }
  }

  /**
   * Announces so many levels that later passes will recurse through. It gives up the caller's stack
   * before that is full, as an overflow inside a static initializer disables the class for good.
   */
  public static void descend(int levels) {
    if (levels > SHALLOW) {
      PlanningBudget budget = CURRENT.get();
      if (budget != null && !budget.hasLargeStack) {
        throw new NeedsLargeStack();
      }
    }
  }
}
