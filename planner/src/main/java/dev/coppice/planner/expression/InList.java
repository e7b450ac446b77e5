package dev.coppice.planner.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code value IN (items)}: unknown for a miss when an item is NULL. */
public record InList(Expression value, List<Expression> items) implements Expression.Condition {

  @Override
  public List<Expression> operands() {
    List<Expression> operands = new ArrayList<>(items.size() + 1);
    operands.add(value);
    operands.addAll(items);
    return operands;
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new InList(operands.get(0), operands.subList(1, operands.size()));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitInList(this);
  }
}
