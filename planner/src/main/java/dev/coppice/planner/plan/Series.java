package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;

/** The whole numbers from one constant to another, both included. The step may be negative. */
public record Series(Variable output, Expression first, Expression last, Expression step)
    implements Plan {
  @Override
  public List<Variable> outputs() {
    return List.of(output);
  }
}
