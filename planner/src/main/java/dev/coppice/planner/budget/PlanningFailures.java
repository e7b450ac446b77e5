package dev.coppice.planner.budget;

import com.google.common.base.Throwables;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.function.Supplier;

/** Turns whatever planning throws into a {@link CoppiceException}. */
public final class PlanningFailures {
  private PlanningFailures() {}

  /**
   * Runs a step within the limits of {@link PlanningBudget}. Calcite reports faults as assertion
   * errors too.
   */
  public static <T> T guarded(Supplier<T> step) {
    try {
      return PlanningBudget.spend(step);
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
}
