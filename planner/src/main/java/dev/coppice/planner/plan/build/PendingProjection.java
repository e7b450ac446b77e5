package dev.coppice.planner.plan.build;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.ValueRows;
import java.util.List;
import java.util.Map;

/**
 * A projection that is not yet in the plan: its expressions and its input. Until it is added, the
 * expressions can be wrapped in a condition, or moved to another input.
 */
public record PendingProjection(Plan input, List<Expression> values) {
  public static final Plan ONE_ROW = new ValueRows(List.of(), List.of(List.of()));

  /** The fields of a relation, with the projections at its top undone. */
  public static PendingProjection of(BoundRelation relation) {
    PendingProjection all = new PendingProjection(relation.plan(), List.copyOf(relation.fields()));
    while (all.input instanceof Project top) {
      Map<Variable, Expression> assignments = top.assignments();
      all =
          new PendingProjection(
              top.input(),
              all.values.stream().map(each -> Expressions.substitute(each, assignments)).toList());
    }
    return all;
  }

  public BoundRelation computeAs(List<Variable> outputs) {
    return new BoundRelation(new Project(input, outputs, values), outputs);
  }
}
