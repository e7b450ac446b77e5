package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import org.jspecify.annotations.Nullable;

/** A value that is known while planning, in the form that {@link Values} describes. */
public record Literal(@Nullable Object value, DataType type) implements Expression.Leaf {
  public static final Literal TRUE = of(true);
  public static final Literal FALSE = of(false);

  public static Literal of(@Nullable Object value) {
    return new Literal(value, Values.typeOf(value));
  }

  public static Literal bigint(long value) {
    return new Literal(value, DataType.BIGINT);
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitLiteral(this);
  }
}
