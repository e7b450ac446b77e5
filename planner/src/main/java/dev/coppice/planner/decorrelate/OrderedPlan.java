package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Sort;
import java.util.List;

/**
 * Rows, and the keys that can put them in their order again.
 *
 * @param keys none if the rows have no order
 */
public record OrderedPlan(Plan plan, List<Sort.Key> keys) {
  /** Where a view or a WITH has dropped the sort keys, the rows are numbered instead. */
  public static OrderedPlan of(Plan plan, BindContext context) {
    List<Sort.Key> keys = keysOf(plan);
    if (plan.outputs().containsAll(keys.stream().map(Sort.Key::column).toList())) {
      return new OrderedPlan(plan, keys);
    }
    Variable number = context.counter("ROWNUM");
    return new OrderedPlan(
        new Generate(plan, number, Generate.Source.ROWNUM, null),
        List.of(new Sort.Key(number, false, false)));
  }

  static boolean keepsOrder(Plan step) {
    return step instanceof Project
        || step instanceof Filter
        || step instanceof Limit
        || step instanceof Generate;
  }

  private static List<Sort.Key> keysOf(Plan step) {
    if (step instanceof Sort sort) {
      return sort.keys();
    }
    return keepsOrder(step) ? keysOf(step.inputs().get(0)) : List.of();
  }
}
