package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;

/** Keeps the rows for which a condition is true. */
public record Filter(Plan input, Expression condition) implements Plan {
  @Override
  public List<Variable> outputs() {
    return input.outputs();
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Filter(inputs.get(0), condition);
  }
}
