package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conversion to another type.
 *
 * @param column the column being assigned, as {@code TABLE.COLUMN}, or null for an explicit CAST.
 *     An assignment refuses to cut text or drop a time of day, and its errors name the column.
 */
public record Cast(Expression operand, DataType type, @Nullable String column)
    implements Expression {
  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Cast(operands.get(0), type, column);
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitCast(this);
  }
}
