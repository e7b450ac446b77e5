package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.storage.catalog.ViewLayout;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A materialized view's query, bound to its tables.
 *
 * @param plan over tables alone, with its constants folded
 * @param columns the view's
 * @param rollup null if the view is kept whole
 * @param joins those of the rollup's dimensions
 */
public record ViewDefinition(
    String name,
    ViewLayout layout,
    Plan plan,
    List<Variable> columns,
    @Nullable Rollup rollup,
    Map<Integer, DimensionJoin> joins) {

  /** The aggregate that all else in a plan is computed from, if there is just one. */
  public static Optional<Plan.Grouping> soleAggregate(Plan plan) {
    if (plan instanceof Plan.Grouping grouped) {
      return Optional.of(grouped);
    }
    return plan instanceof Plan.Unary unary ? soleAggregate(unary.input()) : Optional.empty();
  }
}
