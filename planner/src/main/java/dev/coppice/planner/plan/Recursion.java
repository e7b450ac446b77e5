package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recursive WITH: the anchor's rows, then the step's, again and again until it gives none. A
 * {@link SharedScan} in the step reads the rows of the round before.
 *
 * @param union the anchor and the step, as its two inputs
 * @param distinct whether a row that has been returned once is dropped
 */
public record Recursion(int id, String name, Union union, boolean distinct)
    implements Plan.WithoutExpressions {
  @Override
  public List<Variable> outputs() {
    return union.outputs();
  }

  @Override
  public List<Plan> inputs() {
    return union.inputs();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Recursion(id, name, new Union(inputs, union.columns(), union.outputs()), distinct);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitRecursion(this);
  }
}
