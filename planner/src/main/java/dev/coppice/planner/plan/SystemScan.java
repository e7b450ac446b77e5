package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows that the session supplies: a dictionary view, PLAN_TABLE or DBMS_XPLAN.DISPLAY.
 *
 * @param arguments constants, for a table function
 * @param outputs all of its columns
 */
public record SystemScan(String name, List<Expression> arguments, List<Variable> outputs)
    implements Plan.Leaf {
  @Override
  public List<Expression> expressions() {
    return arguments;
  }

  @Override
  public Plan mapExpressions(UnaryOperator<Expression> rewrite) {
    return new SystemScan(name, arguments.stream().map(rewrite).toList(), outputs);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitSystemScan(this);
  }
}
