package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an {@link Aggregate} and {@link GroupingSets} have in common, for passes that treat them
 * alike.
 */
public record GroupingNode(Plan step, Plan input, List<Variable> keys, List<AggregateCall> calls) {
  public static Optional<GroupingNode> of(Plan step) {
    if (step instanceof Aggregate aggregate) {
      return Optional.of(
          new GroupingNode(step, aggregate.input(), aggregate.keys(), aggregate.calls()));
    }
    return step instanceof GroupingSets sets
        ? Optional.of(new GroupingNode(step, sets.input(), sets.keys(), sets.calls()))
        : Optional.empty();
  }

  /**
   * The same groups and columns, from other rows and calls.
   *
   * @param results how each column that the new calls lack follows from them
   */
  public Plan with(Plan rows, List<AggregateCall> newCalls, Map<Variable, Expression> results) {
    Plan groups =
        step instanceof GroupingSets sets
            ? new GroupingSets(
                rows, keys, sets.keyOutputs(), sets.sets(), sets.setNumber(), newCalls)
            : new Aggregate(rows, keys, newCalls, ((Aggregate) step).isTentative());
    List<Variable> outputs = step.outputs();
    return results.isEmpty()
        ? groups
        : new Project(
            groups,
            outputs,
            outputs.stream().map(each -> results.getOrDefault(each, each)).toList());
  }
}
