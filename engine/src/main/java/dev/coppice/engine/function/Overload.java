package dev.coppice.engine.function;

import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** One way to call a function: what it takes, what it returns, and what it promises. */
sealed interface Overload permits ScalarOverload, AggregateOverload {
  Signature signature();

  Set<FunctionTrait> traits();

  DataType resultType(List<Argument> arguments);

  /** The types to which arguments of these types are cast for the kernel or the accumulator. */
  default List<DataType> operandTypes(List<DataType> given) {
    return signature().operandTypes(given);
  }

  /** What the descriptions of scalar and aggregate overloads have in common. */
  abstract class BaseBuilder<B extends BaseBuilder<B>> {
    final Consumer<Overload> registry;
    final Set<FunctionTrait> traits = EnumSet.noneOf(FunctionTrait.class);
    Signature signature;

    BaseBuilder(Consumer<Overload> registry, Signature signature) {
      this.registry = registry;
      this.signature = signature;
    }

    abstract B self();

    B optional(ParameterType... more) {
      signature = signature.withOptional(more);
      return self();
    }

    B repeatingLast() {
      signature = signature.repeatingLast();
      return self();
    }

    B with(FunctionTrait... more) {
      traits.addAll(List.of(more));
      return self();
    }
  }
}
