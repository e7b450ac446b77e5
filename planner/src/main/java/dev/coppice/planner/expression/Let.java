package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes a value once for a body that needs it several times. Forms such as NULLIF repeat an
 * operand, so without this each level of their nesting would double the expression.
 */
public record Let(Expression value, Expression body) implements Expression {
  /** The value of the nearest {@link Let} whose body this is in. */
  public record Value(DataType type) implements Expression.Leaf {
    @Override
    public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
      return visitor.visitLetValue(this);
    }
  }

  @Override
  public DataType type() {
    return body.type();
  }

  @Override
  public List<Expression> operands() {
    return List.of(value, body);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Let(operands.get(0), operands.get(1));
  }

  /** The body, with another expression in place of the value. */
  public Expression bodyOver(Expression value) {
    return replaced(body, value);
  }

  private static Expression replaced(Expression node, Expression value) {
    if (node instanceof Let inner) {
      return new Let(replaced(inner.value, value), inner.body);
    }
    return node instanceof Value ? value : node.mapOperands(each -> replaced(each, value));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitLet(this);
  }
}
