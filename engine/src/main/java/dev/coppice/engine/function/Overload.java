package dev.coppice.engine.function;

import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Monotony;
import dev.coppice.planner.expression.FunctionLibrary.Nature;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** One form of a scalar function. */
public final class Overload {
  private final Nature nature;
  private final List<Accepts> parameters;
  private final int required;
  private final boolean repeats;
  private final Function<List<Argument>, DataType> resultType;
  private final ToIntFunction<List<DataType>> workingScale;
  private final Map<Integer, Function<List<Argument>, Monotony>> monotonies;
  private final Kernel kernel;

  private Overload(Builder builder, Kernel kernel) {
    this.nature = builder.nature;
    this.parameters = List.copyOf(builder.parameters);
    this.required = builder.required;
    this.repeats = builder.repeats;
    this.resultType = builder.resultType;
    this.workingScale = builder.workingScale;
    this.monotonies = Map.copyOf(builder.monotonies);
    this.kernel = kernel;
  }

  public Nature nature() {
    return nature;
  }

  public Kernel kernel() {
    return kernel;
  }

  /** The type to which an argument is cast for the kernel. */
  public DataType operandType(int position, DataType given) {
    return parameter(position).target(given);
  }

  /** The declared type of a call, at the scale that operands of these working types need. */
  public DataType workingType(DataType declared, List<DataType> operands) {
    return declared.narrowedToScale(workingScale.applyAsInt(operands));
  }

  DataType resultType(List<Argument> arguments) {
    return resultType.apply(
        IntStream.range(0, arguments.size())
            .mapToObj(
                at ->
                    new Argument(
                        operandType(at, arguments.get(at).type()), arguments.get(at).literal()))
            .toList());
  }

  /** How the result follows the argument at a position. */
  public Monotony monotony(List<Argument> arguments, int position) {
    return monotonies.getOrDefault(position, any -> Monotony.NEITHER).apply(arguments);
  }

  boolean admits(List<DataType> types) {
    if (types.size() < required || (types.size() > parameters.size() && !repeats)) {
      return false;
    }
    for (int position = 0; position < types.size(); position++) {
      if (!parameter(position).admits(types.get(position))) {
        return false;
      }
    }
    return true;
  }

  /** The parameters as messages show them: {@code (text, number[, number])}. */
  String usage() {
    StringBuilder usage = new StringBuilder("(");
    for (int position = 0; position < parameters.size(); position++) {
      String parameter = (position == 0 ? "" : ", ") + parameters.get(position).description();
      usage.append(position < required ? parameter : "[" + parameter + "]");
    }
    return usage.append(repeats ? ", ...)" : ")").toString();
  }

  private Accepts parameter(int position) {
    return parameters.get(Math.min(position, parameters.size() - 1));
  }

  /** Describes a form step by step; {@link #as} gives the kernel and registers it. */
  static final class Builder {
    private final Consumer<Overload> registry;
    private final List<Accepts> parameters;
    private final int required;
    private final Map<Integer, Function<List<Argument>, Monotony>> monotonies = new HashMap<>();
    private Nature nature = Nature.PURE;
    private boolean repeats;
    private boolean commutes;
    private Function<List<Argument>, DataType> resultType = arguments -> arguments.get(0).type();
    private ToIntFunction<List<DataType>> workingScale = operands -> DataType.MAX_PRECISION;

    Builder(Consumer<Overload> registry, List<Accepts> parameters) {
      this.registry = registry;
      this.parameters = new ArrayList<>(parameters);
      this.required = parameters.size();
    }

    Builder optional(Accepts... more) {
      parameters.addAll(List.of(more));
      return this;
    }

    Builder repeatingLast() {
      repeats = true;
      return this;
    }

    /** The two arguments may come in the other order too. The result type must be a fixed one. */
    Builder inEitherOrder() {
      commutes = true;
      return this;
    }

    Builder stable() {
      nature = Nature.STABLE;
      return this;
    }

    /** Without this, the result has the type of the first argument. */
    Builder returning(DataType type) {
      return returning(arguments -> type);
    }

    Builder returning(Function<List<Argument>, DataType> rule) {
      resultType = rule;
      return this;
    }

    /** How many places a decimal result can have, given its operands' working types. */
    Builder atScale(ToIntFunction<List<DataType>> rule) {
      workingScale = rule;
      return this;
    }

    /** The result never falls as the argument at a position rises. */
    Builder risingWith(int position) {
      return risingWith(position, arguments -> true);
    }

    Builder risingWith(int position, Predicate<List<Argument>> condition) {
      return following(
          position,
          arguments -> condition.test(arguments) ? Monotony.NEVER_FALLS : Monotony.NEITHER);
    }

    Builder fallingWith(int position) {
      return following(position, arguments -> Monotony.NEVER_RISES);
    }

    Builder following(int position, Function<List<Argument>, Monotony> rule) {
      monotonies.put(position, rule);
      return this;
    }

    void as(Kernel kernel) {
      registry.accept(new Overload(this, kernel));
      if (commutes) {
        Collections.reverse(parameters);
        Map<Integer, Function<List<Argument>, Monotony>> rules = Map.copyOf(monotonies);
        monotonies.clear();
        rules.forEach(
            (position, rule) ->
                following(1 - position, both -> rule.apply(List.of(both.get(1), both.get(0)))));
        registry.accept(new Overload(this, operands -> kernel.apply(operands.swapped())));
      }
    }
  }
}
