package dev.coppice.planner.optimize;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import java.util.List;
import java.util.stream.IntStream;

/** Who defines shared rows, and who reads them. */
final class Sharing {
  private Sharing() {}

  static IntStream idDefinedBy(Plan step) {
    if (step instanceof With with) {
      return IntStream.of(with.id());
    }
    return step instanceof Recursion recursion ? IntStream.of(recursion.id()) : IntStream.empty();
  }

  static boolean isRead(int id, Plan plan) {
    return !scansOf(id, plan).isEmpty() || isReadAsValue(id, plan);
  }

  static List<SharedScan> scansOf(int id, Plan plan) {
    return plan.flatten()
        .filter(step -> step instanceof SharedScan scan && scan.id() == id)
        .map(SharedScan.class::cast)
        .toList();
  }

  static boolean isReadAsValue(int id, Plan plan) {
    return plan.flatten()
        .flatMap(step -> step.ownExpressions().stream())
        .flatMap(Expression::flatten)
        .anyMatch(node -> node instanceof SharedValue value && value.id() == id);
  }

  static boolean readsAnyValue(Expression expression) {
    return expression.contains(SharedValue.class::isInstance);
  }
}
