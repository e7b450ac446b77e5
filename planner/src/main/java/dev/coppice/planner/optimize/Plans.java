package dev.coppice.planner.optimize;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Plan;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ways to build and rebuild steps that several passes share. */
final class Plans {
  private Plans() {}

  static Plan mapInputs(Plan plan, UnaryOperator<Plan> rewrite) {
    return plan.withInputs(plan.inputs().stream().map(rewrite).toList());
  }

  static Plan filter(Plan input, Collection<Expression> conjuncts) {
    Expression condition = Logical.and(conjuncts.stream().distinct().toList());
    return condition.equals(Literal.TRUE) ? input : new Filter(input, condition);
  }

  /** A join that has no keys yet, and gives every column that its kind can. */
  static Join join(
      JoinKind kind, Plan left, Plan right, Expression condition, @Nullable Variable mark) {
    List<Variable> outputs =
        switch (kind) {
          case INNER, LEFT, RIGHT, FULL ->
              Stream.concat(left.outputs().stream(), right.outputs().stream()).toList();
          case LEFT_SEMI, LEFT_ANTI, MARK_EXISTS, MARK_IN ->
              Stream.concat(left.outputs().stream(), Stream.ofNullable(mark)).toList();
          case RIGHT_SEMI, RIGHT_ANTI -> right.outputs();
        };
    return new Join(kind, left, right, List.of(), condition, mark, outputs);
  }

  static Join withResidual(Join join, Expression residual) {
    return new Join(
        join.kind(), join.left(), join.right(), join.keys(), residual, join.mark(), join.outputs());
  }

  /** Whether the plan gives every column that the expression reads. */
  static boolean covers(Plan plan, Expression expression) {
    return plan.outputs().containsAll(expression.variables());
  }
}
