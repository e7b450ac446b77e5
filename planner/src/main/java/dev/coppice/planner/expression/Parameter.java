package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A bind variable. A statement is planned for the types of the values that are bound, so this type
 * holds the value exactly.
 *
 * @param index from 0, in order of appearance
 */
public record Parameter(int index, DataType type) implements Expression.Leaf {
  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitParameter(this);
  }
}
