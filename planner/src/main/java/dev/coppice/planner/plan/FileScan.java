package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.FileRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads files outside the database.
 *
 * @param positions for each output, its place among the files' columns
 */
public record FileScan(
    FileRows files, String alias, List<Variable> outputs, List<Integer> positions)
    implements Plan.Leaf, Plan.WithoutExpressions {
  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitFileScan(this);
  }
}
