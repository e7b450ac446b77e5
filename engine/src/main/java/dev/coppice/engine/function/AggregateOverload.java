package dev.coppice.engine.function;

import com.google.common.collect.Lists;
import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.ordered.OrderedRows;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One overload of an aggregate function.
 *
 * @param nullsKeptAt the one argument whose NULLs do not leave a row out; -1 for none
 */
public record AggregateOverload(
    Signature signature,
    Set<FunctionTrait> traits,
    int nullsKeptAt,
    Function<List<DataType>, DataType> typeRule,
    Function<Setup, Accumulator> accumulators)
    implements Overload {
  /**
   * What an accumulator is made for.
   *
   * @param columns the working types of the operands, and then of any keys of a sequence
   * @param operandCount how many of those are operands
   * @param declared the call's type
   * @param descending whether the first key of the order is
   * @param memory for an accumulator that spills
   */
  public record Setup(
      List<DataType> columns,
      int operandCount,
      DataType declared,
      boolean distinct,
      OrderedRows.Order order,
      boolean descending,
      MemoryAccount memory) {
    DataType first() {
      return columns.get(0);
    }
  }

  /** Whether a row is left out if its argument at this position is NULL. */
  public boolean skipsNullsAt(int position) {
    return position != nullsKeptAt;
  }

  @Override
  public DataType resultType(List<Argument> arguments) {
    return typeRule.apply(operandTypes(Lists.transform(arguments, Argument::type)));
  }

  /** Describes an overload step by step; {@link #as} gives the accumulator and registers it. */
  static final class Builder extends BaseBuilder<Builder> {

    private int nullsKeptAt = -1;
    private Function<List<DataType>, DataType> resultType = operands -> operands.get(0);

    Builder(Consumer<Overload> registry, Signature signature) {
      super(registry, signature);
      traits.add(FunctionTrait.AGGREGATE);
    }

    @Override
    Builder self() {
      return this;
    }

    Builder keepingNullsAt(int position) {
      nullsKeptAt = position;
      return this;
    }

    /** Without this, the result has the type of the first argument. */
    Builder returning(DataType type) {
      return returning(operands -> type);
    }

    Builder returning(Function<List<DataType>, DataType> rule) {
      resultType = rule;
      return this;
    }

    void as(Function<Setup, Accumulator> accumulators) {
      registry.accept(
          new AggregateOverload(signature, traits, nullsKeptAt, resultType, accumulators));
    }
  }
}
