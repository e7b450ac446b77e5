package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.type.DataType;
import java.util.List;

/** What all the parts of one statement's translation share. */
public record BindContext(TypeChecker typing, Variables variables) {
  public Expression call(ResolvedFunction function, Expression... operands) {
    return new ScalarSyntax.Library(function).apply(typing, List.of(operands));
  }

  public Variable counter(String name) {
    return variables.create(name, DataType.BIGINT);
  }
}
