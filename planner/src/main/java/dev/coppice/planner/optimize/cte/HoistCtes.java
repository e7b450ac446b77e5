package dev.coppice.planner.optimize.cte;

import com.google.common.collect.Lists;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.Plans;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves each {@link With} to the top of the plan, or of the recursive step whose round it reads.
 * None then stands between two joins, and a shared value is valid wherever a pass may carry it.
 */
public final class HoistCtes {
  private HoistCtes() {}

  public static Plan apply(Plan root) {
    List<With> found = new ArrayList<>();
    return under(found, extract(root, found));
  }

  /** The plan without its definitions, which are listed so that each follows those it reads. */
  private static Plan extract(Plan plan, List<With> found) {
    if (plan instanceof With with) {
      found.add((With) with.withInputs(List.of(extract(with.definition(), found), with.body())));
      return extract(with.body(), found);
    } else if (plan instanceof Recursion recursion) {
      return extractFrom(recursion, found);
    }
    return Plans.mapInputs(plan, input -> extract(input, found));
  }

  /** A definition that reads the rows of a round stays in the recursive step. */
  private static Plan extractFrom(Recursion plan, List<With> found) {
    Plan anchor = extract(plan.inputs().get(0), found);
    List<With> inStep = new ArrayList<>();
    Plan step = extract(plan.inputs().get(1), inStep);
    List<Integer> changing = new ArrayList<>(List.of(plan.id()));
    List<With> staying = new ArrayList<>();
    for (With with : inStep) {
      if (changing.stream().anyMatch(id -> CteUsage.isRead(id, with.definition()))) {
        changing.add(with.id());
        staying.add(with);
      } else {
        found.add(with);
      }
    }
    return plan.withInputs(List.of(anchor, under(staying, step)));
  }

  private static Plan under(List<With> definitions, Plan body) {
    Plan plan = body;
    for (With with : Lists.reverse(definitions)) {
      plan = with.withInputs(List.of(with.definition(), plan));
    }
    return plan;
  }
}
