package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes a subquery once, before the body starts, for the {@link SharedScan}s and {@code
 * SharedValue}s in it. Its readers differ, so only what all of them ask for may restrict it.
 *
 * @param id unique within a statement
 * @param columns the definition's columns, which readers refer to by position
 * @param mayBeInlined whether each reader may compute it for itself instead
 */
public record With(
    int id, String name, Plan definition, List<Variable> columns, Plan body, boolean mayBeInlined)
    implements Plan.WithoutExpressions {
  public With(int id, String name, Plan definition, List<Variable> columns, Plan body) {
    this(id, name, definition, columns, body, false);
  }

  @Override
  public List<Variable> outputs() {
    return body.outputs();
  }

  @Override
  public List<Plan> inputs() {
    return List.of(definition, body);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new With(id, name, inputs.get(0), columns, inputs.get(1), mayBeInlined);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitWith(this);
  }
}
