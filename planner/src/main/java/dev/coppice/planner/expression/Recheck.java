package dev.coppice.planner.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition in its written place, whose {@link Lenient} copy has gone ahead. It means just what
 * the condition does, but need not be evaluated as long as no copy has failed.
 */
public record Recheck(Expression condition) implements Expression.Condition {
  public static Recheck of(Expression term) {
    return term instanceof Recheck recheck ? recheck : new Recheck(term);
  }

  @Override
  public List<Expression> operands() {
    return List.of(condition);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Recheck(operands.get(0));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitRecheck(this);
  }
}
