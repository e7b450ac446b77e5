package dev.coppice.planner.typing;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.core.type.DataType;
import java.util.List;

/** The type checker and the variable ids of the statement that is being bound. */
public record BindContext(TypeChecker typing, Variables variables) {
  public Expression call(ResolvedFunction function, Expression... operands) {
    return new ScalarSyntax.Library(function).apply(typing, List.of(operands));
  }

  public Variable counter(String name) {
    return variables.create(name, DataType.BIGINT);
  }
}
