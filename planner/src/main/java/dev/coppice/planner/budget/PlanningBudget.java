package dev.coppice.planner.budget;

import com.google.common.base.Throwables;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the size and depth of what planning builds. It is a thread-local, because Calcite calls
 * most of the code that counts. Outside {@link #guarded} nothing is counted.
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
   * Runs work that has no side effects within the limits, and turns what it throws into a {@link
   * CoppiceException}. Calcite reports faults as assertion errors too.
   */
  public static <T> T guarded(Supplier<T> work) {
    try {
      return spend(work);
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      for (Throwable cause : Throwables.getCausalChain(failure)) {
        if (cause instanceof CoppiceException ours) {
          throw ours;
        } else if (cause instanceof StackOverflowError) {
          throw ProductLimit.PLAN_DEPTH.exceeded();
        } else if (cause instanceof OutOfMemoryError full) {
          throw full;
        }
      }
      throw new CoppiceException(
          ErrorCode.INTERNAL,
          "the statement could not be planned; please report it, and try writing it another way",
          failure);
    }
  }

  /** Work that proves deep starts again on a large stack. */
  private static <T> T spend(Supplier<T> work) {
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
