package dev.coppice.planner.plan.join;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.storage.core.set.KeySet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An equality between an expression over a join's left input and one over its right. Their types
 * mix, and they are compared in the wider.
 *
 * @param nullsMatch whether NULL equals NULL, as in IS NOT DISTINCT FROM
 * @param runtimeFilter present if the right side's keys restrict scans in the left input
 */
public record JoinKey(
    Expression left, Expression right, boolean nullsMatch, @Nullable RuntimeFilter runtimeFilter) {
  /**
   * Connects a join's keys to the scans that they restrict. The types of the two columns are such
   * as {@link KeySet#of} takes.
   *
   * @param id unique within a statement
   * @param isComplete whether the scans let only matching keys reach the join, with no outer join
   *     on the way to add NULLs. A join that adds no column may then have nothing left to do.
   */
  public record RuntimeFilter(int id, boolean isComplete) {}

  public Comparison asComparison() {
    return new Comparison(
        nullsMatch ? Comparison.Operator.NOT_DISTINCT : Comparison.Operator.EQUAL, left, right);
  }

  /** The same equality for swapped inputs. A runtime filter goes one way, so it has none. */
  public JoinKey mirrored() {
    return new JoinKey(/* left= */ right, /* right= */ left, nullsMatch, null);
  }

  public JoinKey map(UnaryOperator<Expression> rewrite) {
    return new JoinKey(rewrite.apply(left), rewrite.apply(right), nullsMatch, runtimeFilter);
  }
}
