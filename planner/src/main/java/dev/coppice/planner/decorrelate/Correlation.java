package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The variables of an outer query. It tells which parts of a subquery read them. */
public final class Correlation {
  private final Set<Variable> outer;
  private final Set<Integer> correlatedDefinitions = new HashSet<>();
  private final IdentityHashMap<Plan, Boolean> correlated = new IdentityHashMap<>();

  public Correlation(Plan outerQuery) {
    outer = new HashSet<>(outerQuery.outputs());
  }

  public boolean isOuter(Variable variable) {
    return outer.contains(variable);
  }

  public boolean isReadBy(Expression expression) {
    return expression.variables().stream().anyMatch(outer::contains);
  }

  /** Whether this node, or one below it, reads an outer variable. */
  public boolean isReadBy(Plan node) {
    Boolean known = correlated.get(node);
    if (known == null) {
      if (node instanceof With with && isReadBy(with.definition())) {
        correlatedDefinitions.add(with.id());
      }
      known = node.inputs().stream().anyMatch(this::isReadBy) || isReadDirectlyBy(node);
      correlated.put(node, known);
    }
    return known;
  }

  boolean isReadDirectlyBy(Plan node) {
    return node instanceof SharedScan scan
        ? correlatedDefinitions.contains(scan.id())
        : Renaming.mentionsOf(node).stream().anyMatch(outer::contains);
  }

  List<Variable> usedIn(Plan subquery) {
    return subquery
        .flatten()
        .flatMap(node -> Renaming.mentionsOf(node).stream())
        .filter(outer::contains)
        .distinct()
        .toList();
  }

  /** The variables that a subquery reads from any of the queries around it. */
  public static Set<Variable> freeIn(Plan subquery) {
    Set<Variable> free = new LinkedHashSet<>();
    List<Plan> nodes = subquery.flatten().toList();
    nodes.forEach(node -> node.expressions().forEach(each -> free.addAll(each.variables())));
    nodes.forEach(node -> node.outputs().forEach(free::remove));
    return free;
  }

  /** A projection that lets the columns through that its input has gained. */
  static Project extending(Project project, Plan input) {
    Set<Variable> known = new HashSet<>(project.input().outputs());
    List<Variable> gained = input.outputs().stream().filter(each -> !known.contains(each)).toList();
    return new Project(
        input,
        Plans.concat(project.outputs(), gained),
        Plans.concat(project.expressions(), gained));
  }
}
