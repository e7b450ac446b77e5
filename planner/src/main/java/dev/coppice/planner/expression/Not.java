package dev.coppice.planner.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code NOT operand}, which leaves unknown unknown. */
public record Not(Expression operand) implements Expression.Condition {
  public static Not isNull(Expression value) {
    return new Not(new IsNull(value));
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Not(operands.get(0));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitNot(this);
  }
}
