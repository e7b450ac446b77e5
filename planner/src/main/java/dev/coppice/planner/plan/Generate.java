package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a column that has a new value for each row, keeping their order. This is a step and not an
 * expression, so that no rewrite takes it for a constant or computes it twice.
 *
 * @param sequence the sequence's name, for {@link Source#SEQUENCE}
 */
public record Generate(Plan input, Variable output, Source source, @Nullable String sequence)
    implements Plan.Unary, Plan.WithoutExpressions {
  /** Where the values come from. */
  public enum Source {
    /** BIGINT, from 1. */
    ROWNUM,
    /** DOUBLE, from 0 up to 1. */
    RANDOM,
    /** BIGINT. */
    SEQUENCE
  }

  @Override
  public List<Variable> outputs() {
    return Stream.concat(input.outputs().stream(), Stream.of(output)).toList();
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Generate(inputs.get(0), output, source, sequence);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitGenerate(this);
  }
}
