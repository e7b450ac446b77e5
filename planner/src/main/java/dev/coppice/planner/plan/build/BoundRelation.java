package dev.coppice.planner.plan.build;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import java.util.List;

/**
 * A plan, and the columns that Calcite sees in it.
 *
 * @param fields by position; one variable may stand in several, and the plan may have others
 */
public record BoundRelation(Plan plan, List<Variable> fields, List<String> names) {
  public BoundRelation(Plan plan, List<Variable> fields) {
    this(plan, fields, fields.stream().map(Variable::name).toList());
  }
}
