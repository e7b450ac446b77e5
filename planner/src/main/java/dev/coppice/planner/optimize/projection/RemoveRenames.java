package dev.coppice.planner.optimize.projection;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls each column by the variable that first defines it, and drops the projections that then
 * compute nothing. Afterwards no projection stands between joins just to rename their columns.
 */
public final class RemoveRenames {
  private final Map<Variable, Variable> originals = new HashMap<>();
  private final Renaming renaming = new Renaming(this::original);

  /** The variable that stands for this one in the plan that {@link #apply} returned. */
  public Variable original(Variable variable) {
    return originals.getOrDefault(variable, variable);
  }

  public List<Variable> originals(List<Variable> variables) {
    return renaming.of(variables);
  }

  public Plan apply(Plan node) {
    Plan plan = Plans.mapInputs(node, this::apply);
    if (plan instanceof Project project) {
      return withoutRenames(project);
    } else if (plan instanceof GroupingSets grouping) {
      return withKeysKept(grouping);
    } else if (plan instanceof Aggregate group) {
      // Two keys may turn out to be one column.
      List<Variable> keys = Plans.distinct(renaming.of(group.keys()));
      return new Aggregate(group.input(), keys, renaming.calls(group.calls()), group.isTentative());
    }

    return plan instanceof Plan.Leaf ? plan : plan.accept(renaming);
  }

  private Plan withoutRenames(Project project) {
    Map<Variable, Expression> columns = new LinkedHashMap<>();
    for (int at = 0; at < project.outputs().size(); at++) {
      Variable output = project.outputs().get(at);
      Expression expression = renaming.of(project.expressions().get(at));
      if (expression instanceof Variable source && source.type().equals(output.type())) {
        originals.put(output, source);
        columns.put(source, source);
      } else {
        columns.put(output, expression);
      }
    }
    Project kept = Project.of(project.input(), columns);
    return kept.expressions().equals(kept.outputs()) ? project.input() : kept;
  }

  /** The keys keep their names: two may be one column, and a set have one without the other. */
  private Plan withKeysKept(GroupingSets grouping) {

    List<Variable> outputs =
        Plans.distinct(Plans.concat(grouping.input().outputs(), grouping.keys()));
    Plan input = new Project(grouping.input(), outputs, List.copyOf(renaming.of(outputs)));
    return grouping.with(input, renaming.calls(grouping.calls()));
  }
}
