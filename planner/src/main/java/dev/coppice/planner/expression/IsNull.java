package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.List;

/** {@code operand IS NULL}. */
public record IsNull(Expression operand) implements Expression {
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
    return new IsNull(operands.get(0));
  }
}
