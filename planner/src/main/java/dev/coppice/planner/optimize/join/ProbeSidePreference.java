package dev.coppice.planner.optimize.join;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.optimize.scan.StarTransformation;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import dev.coppice.storage.catalog.Snapshot;
import java.util.List;
import java.util.stream.Stream;

/**
 * How strongly one input of a join should be the probe side, so that a runtime filter reaches its
 * scan. This outranks cost: sizes are estimates, and a plan made for an empty fact table must still
 * prune once it is loaded.
 */
enum ProbeSidePreference {
  NONE,
  /** The column is indexed, in the fact table of a star. */
  BITMAPS,
  /** The column is a partition key. */
  PARTITIONS;

  /** So many rows are built in about a millisecond, however small the other side is. */
  static final double CHEAP_BUILD = 100_000;

  /** A star's filtered dimension is built up to this size, since filters are the worst guessed. */
  private static final double LARGE_DIMENSION = 1_000_000;

  private static final double FAR_LARGER = 2;

  /** Finds the preferences of one statement. */
  record Rules(
      Snapshot snapshot, PlanOptions options, Estimator estimator, FunctionLibrary functions) {
    /**
     * The preference of the side that the keys' left expressions read.
     *
     * @param isStar whether that side joins others on several indexed columns
     */
    ProbeSidePreference of(List<JoinKey> keys, Plan side, Plan other, boolean isStar) {
      double built = estimator.of(other).rows();
      boolean affordable = built <= Math.max(CHEAP_BUILD, FAR_LARGER * estimator.of(side).rows());
      if (affordable && targets(keys, side).anyMatch(target -> target.isPartitionKey(snapshot))) {
        return PARTITIONS;
      }
      boolean forced = options.starTransformation() == PlanOptions.StarMode.FORCED;
      // The keys of a whole table rule out no row, so a large one is better probed than built.
      boolean isDimension =
          estimator.isFiltered(other)
              ? affordable || built <= LARGE_DIMENSION
              : built <= CHEAP_BUILD || (forced && affordable);
      return (isStar || forced) && isDimension && reachesIndex(keys, side) ? BITMAPS : NONE;
    }

    boolean reachesIndex(List<JoinKey> keys, Plan side) {
      return targets(keys, side)
          .anyMatch(
              target ->
                  target.isIndexed(snapshot) && StarTransformation.allows(options, target.scan()));
    }

    private Stream<RuntimeFilterRoute.Target> targets(List<JoinKey> keys, Plan side) {
      return keys.stream()
          .flatMap(key -> RuntimeFilterRoute.of(key, side, functions).targets().stream());
    }
  }
}
