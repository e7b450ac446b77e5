package dev.coppice.planner.optimize.cte;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.SharedScan;
import java.util.List;

/** Finds the readers of a common table expression. */
public final class CteUsage {
  private CteUsage() {}

  static boolean isRead(int id, Plan plan) {
    return !scansOf(id, plan).isEmpty() || isReadAsValue(id, plan);
  }

  public static List<SharedScan> scansOf(int id, Plan plan) {
    return plan.nodesOf(SharedScan.class).stream().filter(scan -> scan.id() == id).toList();
  }

  public static boolean isReadAsValue(int id, Plan plan) {
    return plan.flatten()
        .flatMap(step -> step.expressions().stream())
        .flatMap(Expression::flatten)
        .anyMatch(node -> node instanceof SharedValue value && value.id() == id);
  }

  public static boolean readsAnyValue(Expression expression) {
    return expression.contains(SharedValue.class::isInstance);
  }
}
