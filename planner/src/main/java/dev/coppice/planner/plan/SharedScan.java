package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a {@link With} above it, or those of the last round of a {@link Recursion}.
 *
 * @param positions where each output is among that step's columns
 */
public record SharedScan(int id, String name, List<Variable> outputs, List<Integer> positions)
    implements Plan.Leaf, Plan.WithoutExpressions {
  /** Reads every column. */
  public static SharedScan full(int id, String name, List<Variable> outputs) {
    return new SharedScan(id, name, outputs, IntStream.range(0, outputs.size()).boxed().toList());
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitSharedScan(this);
  }
}
