package dev.coppice.planner.optimize;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.AggregateBeforeUnpivot;
import dev.coppice.planner.optimize.aggregate.DeduplicateAggregates;
import dev.coppice.planner.optimize.aggregate.DivideSums;
import dev.coppice.planner.optimize.cte.HoistCtes;
import dev.coppice.planner.optimize.cte.InlineCtes;
import dev.coppice.planner.optimize.cte.PrecomputeScalarSubqueries;
import dev.coppice.planner.optimize.cte.PushFiltersIntoCtes;
import dev.coppice.planner.optimize.join.LimitExistsSubqueries;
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
import dev.coppice.planner.optimize.scan.FetchLate;
import dev.coppice.planner.optimize.scan.FindPartitionWise;
import dev.coppice.planner.optimize.scan.PruneByOrder;
import dev.coppice.planner.optimize.scan.PushPredicatesIntoScans;
import dev.coppice.planner.optimize.scan.StarTransformation;
import dev.coppice.planner.optimize.window.ArrangeWindows;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.QueryPlan.ResultColumn;
import dev.coppice.planner.plan.analysis.PlanValidator;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.catalog.Snapshot;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * Turns the binder's plan into the one that runs, by a fixed list of passes. Each pass keeps the
 * answer and the errors, and needs only what those before it have done.
 */
public record Optimizer(Snapshot snapshot, PlanOptions options, FunctionLibrary functions) {
  /** One step of the optimizer, named after the class that does the work. */
  private record Pass(Class<?> rule, UnaryOperator<Plan> rewrite) {}

  public static final BiConsumer<String, Plan> UNTRACED = (pass, plan) -> {};

  private List<Pass> passes(
      Variables variables, RemoveRenames renames, List<Variable> results, Estimator estimator) {
    FoldConstants folder = new FoldConstants(functions);
    PushFilters pusher = new PushFilters(folder);
    Pass pruneColumns =
        new Pass(PruneColumns.class, plan -> PruneColumns.apply(plan, renames.originals(results)));
    return List.of(
        new Pass(RemoveRenames.class, renames::apply),
        new Pass(PrecomputeScalarSubqueries.class, PrecomputeScalarSubqueries::apply),
        new Pass(HoistCtes.class, HoistCtes::apply),

        // Conditions move down, and into the scans: static pruning.
        new Pass(FoldConstants.class, folder::apply),
        new Pass(DeriveImpliedPredicates.class, DeriveImpliedPredicates::apply),
        new Pass(SimplifyOuterJoins.class, new SimplifyOuterJoins(folder)::apply),
        new Pass(PushFilters.class, pusher::apply),
        new Pass(InlineCtes.class, new InlineCtes(snapshot, variables, pusher)::apply),
        new Pass(InferTransitivePredicates.class, new InferTransitivePredicates(pusher)::apply),
        new Pass(PushFiltersIntoCtes.class, new PushFiltersIntoCtes(pusher, folder)::apply),
        new Pass(LimitExistsSubqueries.class, LimitExistsSubqueries::apply),
        new Pass(
            PushPredicatesIntoScans.class,
            new PushPredicatesIntoScans(snapshot, options, functions)::apply),
        new Pass(CombineIndexes.class, new CombineIndexes(snapshot, options)::apply),
        new Pass(ShortenRechecks.class, ShortenRechecks::apply),

        // Joins are ordered. Columns are pruned first, so that only useful ones are estimated.
        pruneColumns,
        new Pass(PullUpProjections.class, PullUpProjections::apply),
        new Pass(
            AggregateBeforeUnpivot.class, new AggregateBeforeUnpivot(variables, functions)::apply),
        new Pass(DivideSums.class, new DivideSums(variables, functions)::apply),
        new Pass(
            ReorderJoins.class, new ReorderJoins(snapshot, options, functions, variables)::apply),
        new Pass(
            DeduplicateAggregates.class, new DeduplicateAggregates(variables, functions)::apply),
        new Pass(
            EliminateCommonSubexpressions.class,
            new EliminateCommonSubexpressions(variables)::apply),
        new Pass(ArrangeWindows.class, ArrangeWindows::apply),
        pruneColumns,

        // The keys of build sides restrict the scans: KEY(SQ), and then bitmap access.
        new Pass(
            AddRuntimeFilters.class,
            new AddRuntimeFilters(snapshot, options, estimator, functions)::apply),
        new Pass(
            StarTransformation.class, new StarTransformation(snapshot, options, estimator)::apply),

        // Where only the first rows are wanted, less is read of the others.
        new Pass(FetchLate.class, new FetchLate(variables, estimator)::apply),
        new Pass(PruneByOrder.class, new PruneByOrder(functions)::apply));
  }

  /**
   * The plan to run.
   *
   * @param root as the binder makes it: no scan is restricted, and no join has keys
   * @param trace is given the name of each pass, and the plan after it
   */
  public QueryPlan optimize(Plan root, List<ResultColumn> columns, BiConsumer<String, Plan> trace) {
    RemoveRenames renames = new RemoveRenames();
    List<Variable> results = columns.stream().map(ResultColumn::variable).toList();
    Estimator estimator = new Estimator(snapshot);
    Plan plan = root;
    for (Pass pass : passes(Variables.after(root), renames, results, estimator)) {
      plan = pass.rewrite().apply(plan);
      String name = pass.rule().getSimpleName();
      if (PlanValidator.IS_ON) {
        PlanValidator.check(name, plan, renames.originals(results));
      }
      trace.accept(name, plan);
    }
    // What the plan's own steps cannot tell.
    List<String> notes =
        options.starTransformation() == PlanOptions.StarMode.OFF
            ? List.of("star transformation is switched off, so no index is used")
            : List.of();
    List<ResultColumn> renamed =
        columns.stream()
            .map(
                each ->
                    new ResultColumn(each.name(), renames.original(each.variable()), each.origin()))
            .toList();
    return new QueryPlan(
        plan,
        renamed,
        options.maxThreads(),
        notes,
        FindPartitionWise.in(plan, snapshot, estimator));
  }
}
