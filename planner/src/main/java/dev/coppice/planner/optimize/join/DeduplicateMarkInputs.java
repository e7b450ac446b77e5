package dev.coppice.planner.optimize.join;

import dev.coppice.planner.estimate.Estimate;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.build.Plans;
import java.util.List;

/**
 * Has a mark join build only the distinct keys of a large subquery. Other joins can swap their
 * sides, but this one must build the subquery, however few rows ask about it.
 */
record DeduplicateMarkInputs(Estimator estimator) {
  /** Grouping pays if it leaves at most this fraction of the rows. */
  private static final double FEW_DISTINCT = 0.125;

  /** For a mark join that has its keys. */
  Join apply(Join join) {
    Estimate rows = estimator.of(join.right());
    if (join.keys().isEmpty()
        || rows.rows() <= ProbeSidePreference.CHEAP_BUILD
        || !Plans.covers(join.left(), join.residual())
        || !join.keys().stream().allMatch(key -> key.right() instanceof Variable)) {
      return join;
    }
    List<Variable> keys =
        join.keys().stream().map(key -> (Variable) key.right()).distinct().toList();
    return rows.combinations(keys) <= FEW_DISTINCT * rows.rows()
        ? join.withInputs(List.of(join.left(), Aggregate.of(join.right(), keys, List.of())))
        : join;
  }
}
