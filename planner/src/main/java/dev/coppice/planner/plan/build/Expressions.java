package dev.coppice.planner.plan.build;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds and rewrites expressions, for the binder and the optimizer. */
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

  public static Expression same(Expression one, Expression other) {
    return new Comparison(Comparison.Operator.NOT_DISTINCT, one, other);
  }

  /** For each pair of columns, that they are equal or both NULL. */
  public static List<Expression> same(List<Variable> ones, List<Variable> others) {
    return IntStream.range(0, ones.size())
        .mapToObj(at -> same(ones.get(at), others.get(at)))
        .toList();
  }

  public static Expression isFirst(Variable number) {
    return Comparison.equal(number, Literal.of(1L));
  }
}
