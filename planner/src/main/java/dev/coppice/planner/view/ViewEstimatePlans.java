package dev.coppice.planner.view;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.view.definition.Rollup;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.planner.view.rewrite.RewriteContext;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * The queries that measure a materialized view which does not exist.
 *
 * @param maintenance the queries that would build it
 */
public record ViewEstimatePlans(ViewDefinition view, ViewMaintenancePlans maintenance) {
  public ViewLayout layout() {
    return view.layout();
  }

  /**
   * One row: how many combinations of a rollup's keys there are, and then for each key how many
   * values it has, and in how many combinations it is not NULL.
   */
  public QueryPlan combinations(Snapshot snapshot) {
    Rollup rollup = requireNonNull(view.rollup());
    return counted(rollup.block().toPlan(), List.of(), maintenance.newContext(snapshot));
  }

  /**
   * Such a row for each of {@link ViewMaintenancePlans#LEAVES}, followed by the leaf's position.
   */
  public QueryPlan combinationsByLeaf(Snapshot scratch) {
    Rollup rollup = requireNonNull(view.rollup());
    RewriteContext context = maintenance.newContext(scratch);
    Scan leaves = maintenance.leaves(context);
    return counted(
        Plans.replace(rollup.block().toPlan(), rollup.fact(), leaves),
        List.of(ViewMaintenancePlans.lastColumnOf(leaves)),
        context);
  }

  private QueryPlan counted(Plan rows, List<Variable> within, RewriteContext context) {
    List<Expression> keys = requireNonNull(view.rollup()).keys();
    BoundRelation groups =
        context.group(rows, Plans.concat(keys, within), List.of(PartialAggregate.ROWS));
    AggregateCalls calls = context.newCalls();
    List<Variable> counts =
        new ArrayList<>(List.of(calls.add(StandardFunction.COUNT, List.of(), null)));
    for (Variable key : groups.fields().subList(0, keys.size())) {
      Variable values = context.variables().create("VALUES", DataType.BIGINT);
      AggregateCall distinct =
          new AggregateCall(values, StandardFunction.COUNT, List.of(key), true, null, List.of());
      counts.add(calls.add(distinct));
      counts.add(calls.add(StandardFunction.COUNT, List.of(key), null));
    }

    List<Variable> groupedBy = groups.fields().subList(keys.size(), keys.size() + within.size());
    return maintenance.optimized(
        Aggregate.of(groups.plan(), groupedBy, calls.list()),
        Plans.concat(counts, groupedBy),
        context.snapshot());
  }
}
