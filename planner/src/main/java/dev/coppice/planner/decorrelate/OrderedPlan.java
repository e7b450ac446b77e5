package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.analysis.PlanTrait;
import dev.coppice.planner.typing.BindContext;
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

  private static List<Sort.Key> keysOf(Plan node) {
    if (node instanceof Sort sort) {
      return sort.keys();
    }
    return PlanTrait.KEEPS_ORDER.holdsFor(node) ? keysOf(node.inputs().get(0)) : List.of();
  }
}
