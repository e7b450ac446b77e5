package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;

/** Orders rows. Under a {@link Limit} it keeps only as many as that needs. */
public record Sort(Plan input, List<Key> keys) implements Plan {
  /** One column of an ORDER BY. */
  public record Key(Variable column, boolean descending, boolean nullsFirst) {}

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
    return new Sort(inputs.get(0), keys);
  }
}
