package dev.coppice.planner.optimize.predicate;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.work.YieldPoint;

/**
 * Replaces pure expressions of literals by their values, computed by the engine's own kernels, and
 * simplifies the logic around them. No expression changes its type.
 */
public record FoldConstants(FunctionLibrary functions) {

  public Plan apply(Plan node) {
    // VALUES may be very long, and each of its constants is evaluated only once anyway.
    return node instanceof ValueRows
        ? node
        : Plans.mapInputs(node, this::apply).mapExpressions(this::fold);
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
