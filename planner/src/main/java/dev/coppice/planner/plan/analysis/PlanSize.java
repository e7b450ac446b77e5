package dev.coppice.planner.plan.analysis;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.Plan;
import dev.coppice.storage.core.error.ProductLimit;

/** How large a plan is. Measuring fails as soon as it finds the plan too large to work on. */
public final class PlanSize {
  /** Opening a step takes about twice the stack that compiling an operator does. */
  private static final int LEVELS_PER_STEP = 2;

  /** The optimizer removes many steps, so only the plan that runs is held to the limit itself. */
  private static final int UNOPTIMIZED_FACTOR = 4;

  private int steps;
  private int parts;
  private int depth;

  private PlanSize() {}

  public static PlanSize of(Plan plan) {
    PlanSize size = new PlanSize();
    size.add(plan, 1);
    return size;
  }

  public int steps() {
    return steps;
  }

  /** The columns that steps define, and the nodes of their expressions. */
  public int parts() {
    return parts;
  }

  /** The most levels of steps, and then of an expression, that lie within one another. */
  public int depth() {
    return depth;
  }

  private void add(Plan step, int level) {
    ProductLimit.PLAN_STEPS.check(++steps);
    count(step.inputs().isEmpty() ? step.outputs().size() : 1, level);
    for (Expression expression : step.expressions()) {
      add(expression, level + 1);
    }
    for (Plan input : step.inputs()) {
      add(input, level + LEVELS_PER_STEP);
    }
  }

  private void add(Expression expression, int level) {
    count(1, level);
    for (Expression operand : expression.operands()) {
      add(operand, level + 1);
    }
  }

  private void count(int more, int level) {
    ProductLimit.PLAN_PARTS.check(parts += more);
    if (level > depth) {
      depth = level;
      ProductLimit.PLAN_DEPTH.check(depth / UNOPTIMIZED_FACTOR);
    }
  }
}
