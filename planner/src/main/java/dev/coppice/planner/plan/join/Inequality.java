package dev.coppice.planner.plan.join;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A term of a join's residual that bounds an expression over the left input by one over the right.
 *
 * @param runtimeFilter present if the right side's bounds restrict scans in the left input. A lower
 *     and an upper bound of one expression share their filter, which is then a range for each right
 *     row.
 */
public record Inequality(
    Expression left,
    Comparison.Operator operator,
    Expression right,
    @Nullable Integer runtimeFilter) {
  /** Whether the left expression must lie above the right one. */
  public boolean isLowerBound() {
    return operator == Comparison.Operator.GREATER
        || operator == Comparison.Operator.GREATER_OR_EQUAL;
  }

  public boolean isStrict() {
    return operator == Comparison.Operator.GREATER || operator == Comparison.Operator.LESS;
  }

  public Comparison asComparison() {
    return new Comparison(operator, left, right);
  }

  public Inequality map(UnaryOperator<Expression> rewrite) {
    return new Inequality(rewrite.apply(left), operator, rewrite.apply(right), runtimeFilter);
  }

  /** A key that takes the same route to the scans. */
  public JoinKey asKey() {
    return new JoinKey(left, right, false, null);
  }
}
