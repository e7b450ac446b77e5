package dev.coppice.engine.function;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.OrderedRows;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** One form of an aggregate function. */
public final class AggregateOverload {
  /** What a function makes of the keys of WITHIN GROUP, or of an ORDER BY among its arguments. */
  public enum OrderUse {
    NONE,
    /** They order its rows, and are the last columns of each. */
    SEQUENCE,
    /** The key is its last argument. Without one, the rows ascend by their last argument. */
    ARGUMENT
  }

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
  private final OrderUse orderUse;
  private final int nullsKeptAt;
  private final Function<List<DataType>, DataType> resultType;
  private final Function<Setup, Accumulator> accumulators;

  private AggregateOverload(Builder builder, Function<Setup, Accumulator> accumulators) {
    this.signature = builder.signature;
    this.orderUse = builder.orderUse;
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

  OrderUse orderUse() {
    return orderUse;
  }

  DataType resultType(List<DataType> arguments) {
    return resultType.apply(operandTypes(arguments));
  }

  /** Describes a form step by step; {@link #as} gives the accumulator and registers it. */
  static final class Builder {
    private final Consumer<AggregateOverload> registry;
    private Signature signature;
    private OrderUse orderUse = OrderUse.NONE;
    private int nullsKeptAt = -1;
    private Function<List<DataType>, DataType> resultType = operands -> operands.get(0);

    Builder(Consumer<AggregateOverload> registry, Signature signature) {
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

    Builder usingOrderAs(OrderUse use) {
      orderUse = use;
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
      registry.accept(new AggregateOverload(this, accumulators));
    }
  }
}
