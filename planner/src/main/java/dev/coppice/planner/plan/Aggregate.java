package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.ArrayList;
import java.util.List;

/** Groups rows. With no keys it returns exactly one row; with no calls it is DISTINCT. */
public record Aggregate(Plan input, List<Variable> keys, List<AggregateCall> calls)
    implements Plan {
  @Override
  public List<Variable> outputs() {
    List<Variable> outputs = new ArrayList<>(keys);
    for (AggregateCall call : calls) {
      outputs.add(call.output());
    }
    return List.copyOf(outputs);
  }

  @Override
  public List<Plan> inputs() {
    return List.of(input);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Aggregate(inputs.get(0), keys, calls);
  }
}
