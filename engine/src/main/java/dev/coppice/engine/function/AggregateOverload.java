package dev.coppice.engine.function;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.OrderedRows;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One overload of an aggregate function. */
public final class AggregateOverload {
  /**
   * What an accumulator is made for.
   *
   * @param columns the working types of the operands, and then of any keys of a sequence
   * @param operandCount how many of those are operands
   * @param declared the call's type
   */
  public record Setup(
      List<DataType> columns,
      int operandCount,
      DataType declared,
      boolean distinct,
      OrderedRows.Order order) {
    DataType first() {
      return columns.get(0);
    }
  }

  private final Signature signature;

  private final int nullsKeptAt;
  private final Function<List<DataType>, DataType> resultType;
  private final Function<Setup, Accumulator> accumulators;

  private AggregateOverload(Builder builder, Function<Setup, Accumulator> accumulators) {
    this.signature = builder.signature;

    this.nullsKeptAt = builder.nullsKeptAt;
    this.resultType = builder.resultType;
    this.accumulators = accumulators;
  }

  /** The types to which arguments of these types are cast for the accumulator. */
  public List<DataType> operandTypes(List<DataType> given) {
    return signature.operandTypes(given);
  }

  /** Whether a row is left out if its argument at this position is NULL. */
  public boolean skipsNullsAt(int position) {
    return position != nullsKeptAt;
  }

  public Accumulator accumulator(Setup setup) {
    return accumulators.apply(setup);
  }

  Signature signature() {
    return signature;
  }

  DataType resultType(List<DataType> arguments) {
    return resultType.apply(operandTypes(arguments));
  }

  /** Describes an overload step by step; {@link #as} gives the accumulator and registers it. */
  static final class Builder {
    private final BiConsumer<AggregateOverload, Set<FunctionTrait>> registry;
    private Signature signature;
    private final Set<FunctionTrait> traits = EnumSet.of(FunctionTrait.AGGREGATE);
    private int nullsKeptAt = -1;
    private Function<List<DataType>, DataType> resultType = operands -> operands.get(0);

    Builder(BiConsumer<AggregateOverload, Set<FunctionTrait>> registry, Signature signature) {
      this.registry = registry;
      this.signature = signature;
    }

    Builder optional(ParameterType... more) {
      signature = signature.withOptional(more);
      return this;
    }

    Builder repeatingLast() {
      signature = signature.repeatingLast();
      return this;
    }

    Builder with(FunctionTrait... more) {
      traits.addAll(List.of(more));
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
      registry.accept(new AggregateOverload(this, accumulators), traits);
    }
  }
}
