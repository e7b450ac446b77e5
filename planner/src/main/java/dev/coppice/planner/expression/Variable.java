package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a plan. One node defines it, and those above refer to it, wherever it stands in their
 * rows; so joins can be reordered and columns dropped with nothing to renumber.
 *
 * @param id unique within a statement
 * @param name for plans only
 */
public record Variable(int id, String name, DataType type) implements Expression.Leaf {
  /** Plans are searched for variables all the time, and the id nearly always decides. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Variable variable
            && id == variable.id
            && name.equals(variable.name)
            && type.equals(variable.type));
  }

  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitVariable(this);
  }
}
