package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;

/**
 * UNION ALL.
 *
 * @param columns for each input, the column that feeds each output, whose type it widens to
 */
public record Union(List<Plan> inputs, List<List<Variable>> columns, List<Variable> outputs)
    implements Plan {
  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Union(inputs, columns, outputs);
  }
}
