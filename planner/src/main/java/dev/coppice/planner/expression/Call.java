package dev.coppice.planner.expression;

import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar function or operator of the {@link FunctionLibrary}. */
public record Call(ResolvedFunction function, List<Expression> operands, DataType type)
    implements Expression {
  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Call(function, operands, type);
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitCall(this);
  }
}
