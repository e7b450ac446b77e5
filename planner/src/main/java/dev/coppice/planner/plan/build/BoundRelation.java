package dev.coppice.planner.plan.build;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.analysis.PlanSize;
import java.util.List;

/**
 * A plan, and the columns that its query returns.
 *
 * @param fields by position; one variable may stand in several, and the plan may have others
 */
public record BoundRelation(Plan plan, List<Variable> fields, List<String> names) {
  public BoundRelation(Plan plan, List<Variable> fields) {
    this(plan, fields, mapList(fields, Variable::name));
  }

  /** The same query again. It defines new variables, and reads the same ones from outside. */
  public BoundRelation copy(Variables variables) {
    PlanSize size = PlanSize.of(plan);
    PlanningBudget.descend(size.depth() / 6);
    PlanningBudget.add(size.steps(), size.parts());
    Renaming renaming = Renaming.toCopyOf(plan, variables);
    return new BoundRelation(renaming.deep(plan), renaming.of(fields), names);
  }

  /** UNION ALL. */
  public static Union union(List<BoundRelation> inputs, List<Variable> outputs) {
    return new Union(
        mapList(inputs, BoundRelation::plan), mapList(inputs, BoundRelation::fields), outputs);
  }
}
