package dev.coppice.planner.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that is tested ahead of its guards. It never fails: it keeps the rows on which the
 * condition would, and may keep others beside them. So it only removes work, and the condition must
 * be tested again in its written place.
 */
public record Lenient(Expression condition) implements Expression.Condition {
  /** What a term tests, whether leniently or not. */
  public static Expression conditionOf(Expression term) {
    return term instanceof Lenient lenient ? lenient.condition : term;
  }

  @Override
  public List<Expression> operands() {
    return List.of(condition);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Lenient(operands.get(0));
  }

  @Override
  public <R extends @Nullable Object> R accept(ExpressionVisitor<R> visitor) {
    return visitor.visitLenient(this);
  }
}
