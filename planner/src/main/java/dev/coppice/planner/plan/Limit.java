package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Skips some rows and keeps some of the rest. Both numbers are constants.
 *
 * @param count null to keep all the rest
 */
public record Limit(Plan input, Expression offset, @Nullable Expression count)
    implements Plan.Unary {
  @Override
  public List<Variable> outputs() {
    return input.outputs();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Limit(inputs.get(0), offset, count);
  }

  @Override
  public List<Expression> expressions() {
    return count == null ? List.of(offset) : List.of(offset, count);
  }

  @Override
  public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
    return new Limit(input, rewrite.apply(offset), count == null ? null : rewrite.apply(count));
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitLimit(this);
  }
}
