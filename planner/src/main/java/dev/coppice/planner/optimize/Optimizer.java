package dev.coppice.planner.optimize;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.DeduplicateAggregates;
import dev.coppice.planner.optimize.aggregate.DivideSums;
import dev.coppice.planner.optimize.cte.HoistCtes;
import dev.coppice.planner.optimize.cte.PrecomputeScalarSubqueries;
import dev.coppice.planner.optimize.cte.PushFiltersIntoCtes;
import dev.coppice.planner.optimize.join.LimitExistenceTests;
import dev.coppice.planner.optimize.join.PullUpProjections;
import dev.coppice.planner.optimize.join.ReorderJoins;
import dev.coppice.planner.optimize.predicate.DeriveImpliedPredicates;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.optimize.predicate.InferTransitivePredicates;
import dev.coppice.planner.optimize.predicate.PushFilters;
import dev.coppice.planner.optimize.predicate.ShortenRechecks;
import dev.coppice.planner.optimize.predicate.SimplifyOuterJoins;
import dev.coppice.planner.optimize.projection.EliminateCommonSubexpressions;
import dev.coppice.planner.optimize.projection.PruneColumns;
import dev.coppice.planner.optimize.projection.RemoveRenames;
import dev.coppice.planner.optimize.scan.AddRuntimeFilters;
import dev.coppice.planner.optimize.scan.CombineIndexes;
import dev.coppice.planner.optimize.scan.PushPredicatesIntoScans;
import dev.coppice.planner.optimize.scan.StarTransformation;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.QueryPlan.ResultColumn;
import dev.coppice.planner.plan.build.NewVariables;
import dev.coppice.storage.catalog.Snapshot;
import java.util.List;

/** Runs the passes. Each keeps the answer, and needs only what those before it have done. */
public final class Optimizer {
  private Optimizer() {}

  /**
   * The plan to run.
   *
   * @param root as the binder makes it: no scan is restricted, and no join has keys
   */
  public static QueryPlan optimize(
      Plan root,
      List<ResultColumn> columns,
      Snapshot snapshot,
      PlanOptions options,
      FunctionLibrary functions) {
    NewVariables variables = new NewVariables(root);
    RemoveRenames renames = new RemoveRenames();
    Plan plan = HoistCtes.apply(PrecomputeScalarSubqueries.apply(renames.apply(root)));
    List<ResultColumn> results =
        columns.stream()
            .map(
                each ->
                    new ResultColumn(each.name(), renames.original(each.variable()), each.origin()))
            .toList();
    List<Variable> needed = results.stream().map(ResultColumn::variable).toList();

    FoldConstants folder = new FoldConstants(functions);
    PushFilters pusher = new PushFilters(folder);
    plan = folder.apply(plan);
    plan = DeriveImpliedPredicates.apply(plan);
    plan = new SimplifyOuterJoins(folder).apply(plan);
    plan = pusher.apply(plan);
    plan = new InferTransitivePredicates(pusher).apply(plan);
    plan = new PushFiltersIntoCtes(pusher, folder).apply(plan);
    plan = LimitExistenceTests.apply(plan);
    plan = new PushPredicatesIntoScans(snapshot, options, functions).apply(plan);

    plan = new CombineIndexes(snapshot, options).apply(plan);
    plan = ShortenRechecks.apply(plan);
    // Trimmed once so that only useful columns are estimated, and again for the new joins.
    plan = PruneColumns.apply(plan, needed);
    plan = PullUpProjections.apply(plan);
    plan = new DivideSums(variables, functions).apply(plan);
    plan = new ReorderJoins(snapshot, options, functions, variables).apply(plan);
    plan = new DeduplicateAggregates(variables, functions).apply(plan);
    plan = new EliminateCommonSubexpressions(variables).apply(plan);
    plan = PruneColumns.apply(plan, needed);

    Estimator estimator = new Estimator(snapshot);
    plan = new AddRuntimeFilters(snapshot, options, estimator, functions).apply(plan);
    plan = new StarTransformation(snapshot, options, estimator).apply(plan);
    return new QueryPlan(plan, results, options.maxThreads(), notes(options));
  }

  /** What the plan's own steps cannot tell. */
  private static List<String> notes(PlanOptions options) {
    return options.starTransformation() == PlanOptions.StarTransformation.OFF
        ? List.of("star transformation is switched off, so no index is used")
        : List.of();
  }
}
