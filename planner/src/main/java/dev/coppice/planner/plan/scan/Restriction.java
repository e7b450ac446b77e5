package dev.coppice.planner.plan.scan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values that one column of a scan may have. When the scan runs it becomes a {@code ValueSet}.
 */
public sealed interface Restriction {
  Variable column();

  /** The index that may answer this restriction, or null if only the column is to be tested. */
  @Nullable String index();

  Restriction withIndex(String index);

  /** Rewrites its expressions and its column, which must stay a column. */
  Restriction map(UnaryOperator<Expression> rewrite);

  /** Applies the function for its kind, so that a new kind does not compile until it is handled. */
  <R> R match(Function<ByCondition, R> ifCondition, Function<ByJoin, R> ifJoin);

  /**
   * A condition on the column alone, against literals, binds and the clock.
   *
   * @param condition one that {@code ColumnConditions} turns into a set. If it applies a function
   *     to the column, or has a term that fails, the set may be too large, and a step above tests
   *     it again.
   */
  record ByCondition(Variable column, Expression condition, @Nullable String index)
      implements Restriction {
    @Override
    public Restriction withIndex(String index) {
      return new ByCondition(column, condition, index);
    }

    @Override
    public Restriction map(UnaryOperator<Expression> rewrite) {
      return new ByCondition((Variable) rewrite.apply(column), rewrite.apply(condition), index);
    }

    @Override
    public <R> R match(Function<ByCondition, R> ifCondition, Function<ByJoin, R> ifJoin) {
      return ifCondition.apply(this);
    }
  }

  /**
   * The keys of the build side of a join above the scan.
   *
   * @param runtimeFilter the {@link JoinKey.RuntimeFilter#id} of that join's key, or the {@link
   *     Inequality#runtimeFilter}
   * @param joined what the join compares: the column, or a function that keeps or reverses its
   *     order
   */
  record ByJoin(Variable column, int runtimeFilter, @Nullable String index, Expression joined)
      implements Restriction {

    @Override
    public Restriction withIndex(String index) {
      return new ByJoin(column, runtimeFilter, index, joined);
    }

    @Override
    public Restriction map(UnaryOperator<Expression> rewrite) {
      return new ByJoin(
          (Variable) rewrite.apply(column), runtimeFilter, index, rewrite.apply(joined));
    }

    @Override
    public <R> R match(Function<ByCondition, R> ifCondition, Function<ByJoin, R> ifJoin) {
      return ifJoin.apply(this);
    }
  }
}
