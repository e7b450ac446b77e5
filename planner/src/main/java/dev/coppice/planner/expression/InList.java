package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** {@code value IN (items)}: unknown for a miss when an item is NULL. */
public record InList(Expression value, List<Expression> items) implements Expression {
  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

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
}
