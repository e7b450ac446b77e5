package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps the rows for which a condition is true. */
public record Filter(Plan input, Expression condition) implements Plan.Unary {
  @Override
  public List<Variable> outputs() {
    return input.outputs();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Filter(inputs.get(0), condition);
  }

  @Override
  public List<Expression> expressions() {
    return List.of(condition);
  }

  @Override
  public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
    return new Filter(input, rewrite.apply(condition));
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitFilter(this);
  }
}
