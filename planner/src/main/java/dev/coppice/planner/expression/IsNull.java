package dev.coppice.planner.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code operand IS NULL}. */
public record IsNull(Expression operand) implements Expression.Condition {

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new IsNull(operands.get(0));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitIsNull(this);
  }
}
