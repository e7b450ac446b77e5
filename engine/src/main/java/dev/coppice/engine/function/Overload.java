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

  /** The types to which arguments of these types are cast for the kernel or the accumulator. */
  default List<DataType> operandTypes(List<DataType> given) {
    return signature().operandTypes(given);
  }
}
