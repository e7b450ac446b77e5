package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.List;

/** {@code NOT operand}, which leaves unknown unknown. */
public record Not(Expression operand) implements Expression {
  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(operand);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Not(operands.get(0));
  }
}
