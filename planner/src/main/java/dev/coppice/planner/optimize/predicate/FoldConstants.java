package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;

/**
 * Replaces pure expressions of literals by their values, computed by the engine's own kernels, and
 * simplifies the logic around them. No expression changes its type.
 */
public final class FoldConstants {
  private final FunctionLibrary functions;

  public FoldConstants(FunctionLibrary functions) {
    this.functions = functions;
  }

  public Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, this::apply);
    if (plan instanceof Filter filter) {
      return new Filter(filter.input(), fold(filter.condition()));
    } else if (plan instanceof Project project) {
      List<Expression> folded = project.expressions().stream().map(this::fold).toList();
      return new Project(project.input(), project.outputs(), folded);
    } else if (plan instanceof Join join) {
      return Plans.withResidual(join, fold(join.residual()));
    } else if (plan instanceof Limit limit) {
      Expression count = limit.count() == null ? null : fold(limit.count());
      return new Limit(limit.input(), fold(limit.offset()), count);
    } else if (plan instanceof Series series) {
      return new Series(
          series.output(), fold(series.first()), fold(series.last()), fold(series.step()));
    }
    return plan;
  }

  public Expression fold(Expression expression) {
    return expression.rewrite(
        node -> {
          Expression simpler = valueOf(SimplifyLogic.apply(node));
          return simpler.type().equals(node.type()) ? simpler : node;
        });
  }

  /** Whether a folded expression still holds a constant such as {@code 1 / 0}. */
  public boolean hasFailingConstant(Expression folded) {
    return folded.contains(this::isFoldable);
  }

  private Expression valueOf(Expression node) {
    if (!isFoldable(node)) {
      return node;
    }
    YieldPoint.pass();
    try {
      return new Literal(functions.fold(node), node.type());
    } catch (CoppiceException failsOnlyIfItRuns) {
      // If it was the statement that was stopped, a plan with this unfolded must not be kept.
      YieldPoint.pass();
      // CASE WHEN n > 0 THEN 1 / 0 END is an error only once a row has n > 0.
      return node;
    }
  }

  private boolean isFoldable(Expression node) {
    boolean pure =
        node instanceof Call call
            ? !call.function().is(FunctionTrait.STABLE)
            : !node.operands().isEmpty();
    for (Expression operand : node.operands()) {
      pure &= operand instanceof Literal;
    }
    return pure;
  }
}
