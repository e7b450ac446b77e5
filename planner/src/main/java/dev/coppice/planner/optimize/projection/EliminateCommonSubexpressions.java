package dev.coppice.planner.optimize.projection;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.analysis.ExpressionTrait;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.core.type.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes what a projection repeats once, in a projection below it. Only a part that every row
 * computes anyway is moved, so a CASE, AND or OR still guards whatever it guarded.
 */
public record EliminateCommonSubexpressions(Variables variables) {

  public Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, this::apply);
    return plan instanceof Project project ? eliminate(project) : plan;
  }

  private Plan eliminate(Project project) {
    Map<Expression, Integer> uses = new HashMap<>();
    project.expressions().forEach(each -> count(each, uses));
    Map<Expression, Variable> shared = new LinkedHashMap<>();
    project.expressions().forEach(each -> findRepeated(each, uses, shared));
    if (shared.isEmpty()) {
      return project;
    }
    Plan below =
        Plans.extend(project.input(), List.copyOf(shared.values()), List.copyOf(shared.keySet()));
    return project
        .mapExpressions(each -> replace(each, shared))
        .withInputs(List.of(eliminate((Project) below)));
  }

  private static void count(Expression expression, Map<Expression, Integer> uses) {
    if (!expression.operands().isEmpty()) {
      uses.merge(expression, 1, Integer::sum);
      expression.operands().forEach(operand -> count(operand, uses));
    }
  }

  /** Finds the largest repeated parts. Those inside them are shared in the projection below. */
  private void findRepeated(
      Expression expression, Map<Expression, Integer> uses, Map<Expression, Variable> shared) {
    if (expression.isConstant() || expression instanceof Variable) {
      return;
    } else if (uses.getOrDefault(expression, 0) > 1
        && expression.type().kind() != TypeKind.BOOLEAN) {
      // A condition is left alone: testing it selects rows, with no column in between.
      shared.computeIfAbsent(expression, unused -> variables.create("SHARED", expression.type()));
      return;
    }
    List<Expression> operands = expression.operands();
    (ExpressionTrait.SHORT_CIRCUITS.holdsFor(expression) ? operands.subList(0, 1) : operands)
        .forEach(operand -> findRepeated(operand, uses, shared));
  }

  private static Expression replace(Expression expression, Map<Expression, Variable> shared) {
    Variable column = shared.get(expression);
    return column != null ? column : expression.mapOperands(each -> replace(each, shared));
  }
}
