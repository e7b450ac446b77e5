package dev.coppice.planner.view.rewrite;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.view.definition.ViewDefinition;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Matches a view that has no rollup: part of the query must be the view's plan, step for step. */
final class ExactMatchRewrite {
  private ExactMatchRewrite() {}

  /** If the step is the view's query: its columns, in the order of the view's. */
  static Optional<List<Variable>> columnsOf(Plan step, ViewDefinition view) {
    Plan own = view.plan();
    if (step.getClass() != own.getClass()
        || step.outputs().size() != own.outputs().size()
        || step.flatten().count() != own.flatten().count()
        || !numbered(step).equals(numbered(own))) {
      return Optional.empty();
    }
    return Optional.of(
        view.columns().stream()
            .map(column -> step.outputs().get(own.outputs().indexOf(column)))
            .toList());
  }

  /** The same plan, whatever its variables and aliases were called. */
  private static Plan numbered(Plan plan) {
    Map<Variable, Variable> numbers = new HashMap<>();
    UnaryOperator<Variable> next = column -> new Variable(numbers.size(), "", column.type());
    return withoutAliases(new Renaming(column -> numbers.computeIfAbsent(column, next)).deep(plan));
  }

  private static Plan withoutAliases(Plan step) {
    return step instanceof Scan scan
        ? scan.withAlias("")
        : Plans.mapInputs(step, ExactMatchRewrite::withoutAliases);
  }

  /** Whether no step outside a subplan reads a column of it, but for the given ones. */
  static boolean suffice(List<Variable> given, Plan subplan, Plan root, List<Variable> results) {
    Set<Variable> others = new HashSet<>(subplan.outputs());
    given.forEach(others::remove);
    return Collections.disjoint(others, results) && !isReadOutside(others, subplan, root);
  }

  private static boolean isReadOutside(Set<Variable> columns, Plan subplan, Plan step) {
    return !step.equals(subplan)
        && (!Collections.disjoint(columns, Renaming.mentionsOf(step))
            || step.inputs().stream().anyMatch(input -> isReadOutside(columns, subplan, input)));
  }
}
