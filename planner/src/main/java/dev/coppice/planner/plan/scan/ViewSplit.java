package dev.coppice.planner.plan.scan;

import dev.coppice.planner.expression.Expression;
import java.util.Map;

/**
 * Divides the leaf partitions of a fact table between two scans: one of a materialized view, for
 * those that it can serve, and one of the table, for the rest. The split is made when they run.
 *
 * @param needsLossless whether the query leaves out tables that the view joins, or keeps the facts
 *     that match none of their rows
 * @param partitionFilters the query's conditions on partition keys that the view does not store, by
 *     column position. The view serves a leaf only if all the leaf's rows meet them.
 * @param isNamed whether the query names the view
 */
public record ViewSplit(
    String view,
    Side side,
    boolean needsLossless,
    Map<Integer, Expression> partitionFilters,
    boolean isNamed) {

  /** Which of the two a scan is. */
  public enum Side {
    VIEW,
    /** The view, in a plan that was made because it serves every leaf. */
    VIEW_ALONE,
    FACT
  }

  /** For a fresh view that is stored whole, and so is not a rollup. */
  public static ViewSplit ofWhole(String view, boolean isNamed) {
    return new ViewSplit(view, Side.VIEW_ALONE, false, Map.of(), isNamed);
  }

  public ViewSplit on(Side other) {
    return new ViewSplit(view, other, needsLossless, partitionFilters, isNamed);
  }
}
