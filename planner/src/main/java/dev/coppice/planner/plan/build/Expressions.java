package dev.coppice.planner.plan.build;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import java.util.Map;

/** Questions about expressions, and edits to them, that several passes share. */
public final class Expressions {
  private Expressions() {}

  public static Expression substitute(
      Expression expression, Map<Variable, ? extends Expression> values) {
    return expression.rewrite(
        node -> {
          Expression value = node instanceof Variable variable ? values.get(variable) : null;
          return value == null ? node : value;
        });
  }

  /** The expression, cast unless it has the type already. */
  public static Expression as(Expression expression, DataType type) {
    return expression.type().equals(type) ? expression : new Cast(expression, type, null);
  }
}
