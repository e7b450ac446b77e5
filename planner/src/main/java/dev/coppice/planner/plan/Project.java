package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;

/**
 * Computes columns.
 *
 * @param expressions one for each output. A column that only passes through is its own expression.
 */
public record Project(Plan input, List<Variable> outputs, List<Expression> expressions)
    implements Plan {
  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Project(inputs.get(0), outputs, expressions);
  }
}
