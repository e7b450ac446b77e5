package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Skips some rows and keeps some of the rest. Both numbers are constants.
 *
 * @param count null to keep all the rest
 */
public record Limit(Plan input, Expression offset, @Nullable Expression count) implements Plan {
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
    return new Limit(inputs.get(0), offset, count);
  }
}
