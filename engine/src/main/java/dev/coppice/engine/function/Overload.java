package dev.coppice.engine.function;

import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Set;

/** One way to call a function: what it takes, what it returns, and what it promises. */
sealed interface Overload permits ScalarOverload, AggregateOverload {
  Signature signature();

  Set<FunctionTrait> traits();

  DataType resultType(List<Argument> arguments);
}
