package dev.coppice.planner.plan.build;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives expressions columns of their own, in one projection over a plan. */
public final class ProjectionBuilder {
  private final Variables variables;
  private final Map<Expression, Variable> computed = new HashMap<>();
  private final Map<Variable, Expression> waiting = new LinkedHashMap<>();
  private Plan plan;
  private Set<Variable> available;

  public ProjectionBuilder(Plan plan, Variables variables) {
    this.plan = plan;
    this.variables = variables;
    available = new HashSet<>(plan.outputs());
  }

  /** The column with this value. A variable of an outer query needs one too. */
  public Variable of(Expression value, String name) {
    if (value instanceof Variable column
        && (available.contains(column) || waiting.containsKey(column))) {
      return column;
    }
    return computed.computeIfAbsent(value, absent -> another(absent, name));
  }

  /** A column with this value that nothing else uses. */
  public Variable another(Expression value, String name) {
    Variable column = variables.create(name, value.type());
    waiting.put(column, Expressions.substitute(value, waiting));
    return column;
  }

  public Plan plan() {
    if (!waiting.isEmpty()) {
      plan = Plans.extend(plan, waiting);
      available.addAll(waiting.keySet());
      waiting.clear();
    }
    return plan;
  }

  /** Adds a node over {@link #plan}, which must keep its columns. */
  public void add(UnaryOperator<Plan> above) {
    plan = above.apply(plan());
    available = new HashSet<>(plan.outputs());
  }
}
