package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A scalar subquery that is constant for one run: a column of the one row of a {@code With} step
 * above. It is NULL if there is no row, and an error, when it is needed, if there are several.
 *
 * @param canFail whether there may be several rows, or an error in computing them
 */
public record SharedValue(int id, int position, DataType type, boolean canFail)
    implements Expression.Leaf {
  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitSharedValue(this);
  }
}
