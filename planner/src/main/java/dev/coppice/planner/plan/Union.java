package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * UNION ALL.
 *
 * @param columns for each input, the column that feeds each output, whose type it widens to
 */
public record Union(List<Plan> inputs, List<List<Variable>> columns, List<Variable> outputs)
    implements Plan.WithoutExpressions {
  /** The column of one input behind each output. */
  public Map<Variable, Expression> assignmentsFrom(int input) {
    return Project.assign(outputs, columns.get(input));
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Union(inputs, columns, outputs);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitUnion(this);
  }
}
