package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The whole numbers from one constant to another, both included. The step may be negative. */
public record Series(Variable output, Expression first, Expression last, Expression step)
    implements Plan.Leaf {
  @Override
  public List<Variable> outputs() {
    return List.of(output);
  }

  @Override
  public List<Expression> expressions() {
    return List.of(first, last, step);
  }

  @Override
  public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
    return new Series(output, rewrite.apply(first), rewrite.apply(last), rewrite.apply(step));
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitSeries(this);
  }
}
