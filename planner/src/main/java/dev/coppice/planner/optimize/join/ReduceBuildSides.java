package dev.coppice.planner.optimize.join;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.ColumnEquivalences;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.catalog.Snapshot;
import java.util.List;
import java.util.Optional;

/**
 * Filters a join's build side by a few small tables on its streaming side, against the direction in
 * which keys flow. In {@code f.supplier = s.id AND n.nation = s.nation}, a copy of the filtered
 * nations leaves fewer suppliers, whose keys then restrict the facts.
 *
 * <p>The copy is the inner side of a semi join, so its columns are seen nowhere else.
 */
record ReduceBuildSides(Snapshot snapshot, Estimator estimator) {
  /** Tables this small cost next to nothing to read twice. */
  private static final long SMALL_TABLE = 10_000;

  private static final double FEW_ROWS = 1000;

  /** The fraction of the build side's values that may remain. */
  private static final double SELECTIVE = 0.5;

  /** A small plan, and its column that has every value of some column further up. */
  private record Source(Plan rows, Variable column) {}

  /** For a tree of inner joins that have their keys. */
  Plan apply(Plan plan) {
    if (!(plan instanceof Join join && join.kind() == JoinKind.INNER)) {
      return plan;
    }
    Plan build = apply(join.right());
    // With no second key, a smaller build side would tell the streaming side nothing new.
    for (JoinKey key : join.keys().size() > 1 ? join.keys() : List.<JoinKey>of()) {
      if (ColumnEquivalences.equatedBy(key.asComparison()).isPresent()) {
        Source source = sourceOf((Variable) key.left(), join.left()).orElse(null);
        if (source != null && isWorthwhile(source, join, key)) {
          Expression match = Comparison.equal(key.right(), source.column());
          build =
              ExtractJoinKeys.apply(
                  Plans.join(JoinKind.LEFT_SEMI, build, source.rows(), match, null));
        }
      }
    }
    return join.withInputs(List.of(apply(join.left()), build));
  }

  private boolean isWorthwhile(Source source, Join join, JoinKey key) {
    return estimator.of(join.left()).rows() > estimator.of(join.right()).rows()
        && estimator.of(source.rows()).distinct(source.column())
            <= SELECTIVE * estimator.of(join.right()).distinct(key.right());
  }

  private Optional<Source> sourceOf(Variable column, Plan plan) {
    if (estimator.of(plan).rows() <= FEW_ROWS && plan.flatten().allMatch(this::isSmall)) {
      return Optional.of(new Source(plan, column));
    }
    if (!(plan instanceof Join join && join.kind() == JoinKind.INNER)) {
      return Optional.empty();
    }
    boolean onLeft = join.left().outputs().contains(column);
    Optional<Source> source = sourceOf(column, onLeft ? join.left() : join.right());
    for (JoinKey key : join.keys()) {
      JoinKey facing = onLeft ? key : key.mirrored();
      if (source.isEmpty()
          && facing.left().equals(column)
          && ColumnEquivalences.equatedBy(key.asComparison()).isPresent()) {
        source = sourceOf((Variable) facing.right(), onLeft ? join.right() : join.left());
      }
    }
    return source;
  }

  /** A condition that can fail may have been safe only with the keys of the joins above it. */
  private boolean isSmall(Plan step) {
    if (step instanceof Scan scan) {
      return scan.tableIn(snapshot).rowCount() <= SMALL_TABLE;
    } else if (step instanceof Filter filter) {
      return !FailureAnalysis.canFail(filter.condition());
    }
    return step instanceof Join join
        && join.kind() == JoinKind.INNER
        && !FailureAnalysis.canFail(Plans.conditionOf(join))
        && estimator.of(step).rows() <= SMALL_TABLE;
  }
}
