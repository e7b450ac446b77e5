package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Skips some rows and keeps some of the rest. Both numbers are constants.
 *
 * @param count null to keep all the rest
 * @param fetches further columns, which are read for just the rows that it keeps
 */
public record Limit(Plan input, Expression offset, @Nullable Expression count, List<Fetch> fetches)
    implements Plan.Unary {
  /**
   * The outputs of a scan, at the rows that a {@link Scan#ROW_ID} names; NULLs where it is NULL.
   */
  public record Fetch(Scan scan, Variable rowId) {}

  public Limit(Plan input, Expression offset, @Nullable Expression count) {
    this(input, offset, count, List.of());
  }

  @Override
  public List<Variable> outputs() {
    if (fetches.isEmpty()) {
      return input.outputs();
    }
    List<Variable> outputs = new ArrayList<>(input.outputs());
    fetches.forEach(fetch -> outputs.addAll(fetch.scan.outputs()));
    return List.copyOf(outputs);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Limit(inputs.get(0), offset, count, fetches);
  }

  @Override
  public List<Expression> expressions() {
    return count == null ? List.of(offset) : List.of(offset, count);
  }

  @Override
  public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
    return new Limit(
        input, rewrite.apply(offset), count == null ? null : rewrite.apply(count), fetches);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitLimit(this);
  }
}
