package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.List;

/**
 * A condition that is tested ahead of its guards. It never fails: it keeps the rows on which the
 * condition would, and may keep others beside them. So it only removes work, and the condition must
 * be tested again in its written place.
 */
public record Lenient(Expression condition) implements Expression {
  /** What a term tests, whether leniently or not. */
  public static Expression conditionOf(Expression term) {
    return term instanceof Lenient lenient ? lenient.condition : term;
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public List<Expression> operands() {
    return List.of(condition);
  }

  @Override
  public Expression withOperands(List<Expression> operands) {
    return new Lenient(operands.get(0));
  }
}
