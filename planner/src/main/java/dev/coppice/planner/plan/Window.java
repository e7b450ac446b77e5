package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds columns that are computed over each row's partition. It leaves the rows in no set order.
 *
 * @param order within a partition; rows that tie are peers
 */
public record Window(
    Plan input, List<Variable> partitionBy, List<Sort.Key> order, List<WindowCall> calls)
    implements Plan.Unary, Plan.WithoutExpressions {
  @Override
  public List<Variable> outputs() {
    return Stream.concat(input.outputs().stream(), calls.stream().map(call -> call.call().output()))
        .toList();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Window(inputs.get(0), partitionBy, order, calls);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitWindow(this);
  }
}
