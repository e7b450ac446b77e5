package dev.coppice.planner.optimize.cte;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import java.util.List;
import java.util.stream.IntStream;

/** Who defines shared rows, and who reads them. */
public final class CteUsage {
  private CteUsage() {}

  static IntStream idDefinedBy(Plan step) {
    if (step instanceof With with) {
      return IntStream.of(with.id());
    }
    return step instanceof Recursion recursion ? IntStream.of(recursion.id()) : IntStream.empty();
  }

  static boolean isRead(int id, Plan plan) {
    return !scansOf(id, plan).isEmpty() || isReadAsValue(id, plan);
  }

  public static List<SharedScan> scansOf(int id, Plan plan) {
    return plan.flatten()
        .filter(step -> step instanceof SharedScan scan && scan.id() == id)
        .map(SharedScan.class::cast)
        .toList();
  }

  public static boolean isReadAsValue(int id, Plan plan) {
    return plan.flatten()
        .flatMap(step -> step.ownExpressions().stream())
        .flatMap(Expression::flatten)
        .anyMatch(node -> node instanceof SharedValue value && value.id() == id);
  }

  public static boolean readsAnyValue(Expression expression) {
    return expression.contains(SharedValue.class::isInstance);
  }
}
