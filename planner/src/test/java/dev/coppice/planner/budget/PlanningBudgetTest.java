package dev.coppice.planner.budget;

import static dev.coppice.planner.budget.PlanningBudget.descend;
import static dev.coppice.planner.budget.PlanningBudget.guarded;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlanningBudgetTest {
  private static final int DEEP = 1000;

  private static Thread threadAt(int levels) {
    descend(levels);
    return Thread.currentThread();
  }

  @Test
  void shallowWorkStaysOnTheCallersThread() {
    assertThat(guarded(() -> threadAt(1))).isSameAs(Thread.currentThread());
  }

  @Test
  void deepWorkMovesToALargeStackWithoutAnOverflow() {
    Thread thread =
        guarded(
            () -> {
              try {
                return threadAt(DEEP);
              } catch (RuntimeException | StackOverflowError caught) {
                return Thread.currentThread();
              }
            });

    assertThat(thread.getName()).isEqualTo("coppice-planner");
  }

  @Test
  void deepWorkMovesEvenIfALibraryWrapsTheSignal() {
    Thread thread =
        guarded(
            () -> {
              try {
                return threadAt(DEEP);
              } catch (Error signal) {
                throw new IllegalStateException(signal);
              }
            });

    assertThat(thread.getName()).isEqualTo("coppice-planner");
  }
}
