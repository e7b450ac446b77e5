package dev.coppice.planner.optimize.join;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Computes the columns of a subquery that joins tables after the inner joins around it, so that its
 * tables can be ordered together with the others. No expression meets a row that it did not before.
 */
public final class PullUpProjections {
  private PullUpProjections() {}

  public static Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, PullUpProjections::apply);
    if (!(plan instanceof Join join && isReordered(join))) {
      return plan;
    }
    Map<Variable, Expression> lifted = new HashMap<>();
    Plan left = lift(join.left(), join, lifted);
    Plan right = join.kind() == JoinKind.INNER ? lift(join.right(), join, lifted) : join.right();
    if (lifted.isEmpty()) {
      return join;
    }
    Expression condition = Expressions.substitute(join.residual(), lifted);
    return Plans.project(
        Plans.join(join.kind(), left, right, condition, null), join.outputs(), lifted);
  }

  private static boolean isReordered(Plan plan) {
    return plan instanceof Join join
        && (join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT_SEMI);
  }

  private static Plan lift(Plan input, Join join, Map<Variable, Expression> lifted) {
    if (!(input instanceof Project project && isReordered(project.input()))) {
      return input;
    }
    Set<Variable> joinedOn = join.residual().variables();
    Map<Variable, Expression> columns = project.assignments();
    for (Variable output : columns.keySet()) {
      Expression value = columns.get(output);
      // As a join's key, 10 / n could be computed before the join that removes the zeros.
      if (joinedOn.contains(output)
          && (FailureAnalysis.canFail(value) || !value.type().equals(output.type()))) {
        return input;
      }
    }
    lifted.putAll(columns);
    return project.input();
  }
}
