package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders rows. Under a {@link Limit} it keeps only as many as that needs. */
public record Sort(Plan input, List<Key> keys) implements Plan.Unary, Plan.WithoutExpressions {
  /** One column of an ORDER BY. */
  public record Key(Variable column, boolean descending, boolean nullsFirst) {}

  @Override
  public List<Variable> outputs() {
    return input.outputs();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Sort(inputs.get(0), keys);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitSort(this);
  }
}
