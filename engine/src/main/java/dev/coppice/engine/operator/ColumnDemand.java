package dev.coppice.engine.operator;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The columns that the nodes above need from a node. A plan has no unused column, but a join may
 * turn out at run time to be done entirely by its runtime filter, and then reads no key.
 *
 * @param read the columns that the pipeline must have
 * @param summed those that an aggregate without keys only sums or counts, which a scan may do
 */
record ColumnDemand(Set<Variable> read, Set<Variable> summed) {
  static ColumnDemand allOf(Plan node) {
    return new ColumnDemand(Set.copyOf(node.outputs()), Set.of());
  }

  static ColumnDemand of(Aggregate aggregate) {
    Set<Variable> summed = new HashSet<>();
    Set<Variable> others = new HashSet<>();
    for (AggregateCall call : aggregate.calls()) {
      boolean totals =
          aggregate.keys().isEmpty()
              && call.function().is(FunctionTrait.ADDITIVE)
              && !call.distinct()
              && call.filter() == null;
      (totals ? summed : others).addAll(call.arguments());
      call.order().forEach(key -> others.add(key.column()));
    }
    summed.removeIf(column -> others.contains(column) || !column.type().isExactNumber());
    return new ColumnDemand(Set.copyOf(aggregate.input().outputs()), summed);
  }

  List<Variable> outputsOf(Plan node) {
    return node.outputs().stream().filter(read::contains).toList();
  }
}
