package dev.coppice.planner.optimize.join;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;

/**
 * An input of a join, as far as the join's cost depends on it.
 *
 * @param scanned the rows of its largest scan, which a runtime filter would reduce if this were the
 *     probe side
 */
record JoinSide(double rows, double scanned) {
  /** In probes of a hash table. */
  private static final double BUILD_COST = 4;

  private static final double SCAN_COST = 0.5;

  static JoinSide of(Plan plan, Estimator estimator) {
    return new JoinSide(
        estimator.of(plan).rows(),
        plan.nodesOf(RestrictedScan.class).stream()
            .mapToDouble(scan -> estimator.of(scan).rows())
            .max()
            .orElse(0));
  }

  /**
   * The cost of streaming this side past the other. Building a side also forgoes restricting its
   * scan, which keeps a fact table streaming even when earlier joins have left few of its rows.
   */
  double costOfProbing(JoinSide build, double matches) {
    double unmatched = 1 - Math.min(1, matches / build.rows);
    return rows + BUILD_COST * build.rows + SCAN_COST * build.scanned * unmatched;
  }
}
