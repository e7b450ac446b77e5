package dev.coppice.planner.plan;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Computes columns.
 *
 * @param expressions one for each output. A column that only passes through is its own expression.
 */
public record Project(Plan input, List<Variable> outputs, List<Expression> expressions)
    implements Plan.Unary {
  public static Project of(Plan input, Map<Variable, Expression> assignments) {
    return new Project(input, List.copyOf(assignments.keySet()), List.copyOf(assignments.values()));
  }

  /** The expression behind each output, in order. */
  public Map<Variable, Expression> assignments() {
    return assign(outputs, expressions);
  }

  static Map<Variable, Expression> assign(
      List<Variable> outputs, List<? extends Expression> values) {
    Map<Variable, Expression> assignments = new LinkedHashMap<>();
    for (int at = 0; at < outputs.size(); at++) {
      assignments.put(outputs.get(at), values.get(at));
    }
    return assignments;
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Project(inputs.get(0), outputs, expressions);
  }

  @Override
  public Project mapExpressions(UnaryOperator<Expression> rewrite) {
    return new Project(input, outputs, mapList(expressions, rewrite));
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitProject(this);
  }
}
