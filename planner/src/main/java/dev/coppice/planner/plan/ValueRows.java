package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows of constants, whose types widen to those of the outputs. There may be no row or no column.
 */
public record ValueRows(List<Variable> outputs, List<List<Expression>> rows) implements Plan.Leaf {
  @Override
  public List<Expression> expressions() {
    return rows.stream().flatMap(List::stream).toList();
  }

  @Override
  public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
    return new ValueRows(
        outputs, rows.stream().map(row -> row.stream().map(rewrite).toList()).toList());
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitValueRows(this);
  }
}
