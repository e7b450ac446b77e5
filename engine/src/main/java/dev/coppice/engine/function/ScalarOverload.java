package dev.coppice.engine.function;

import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Granularity;
import dev.coppice.planner.expression.FunctionLibrary.Monotonicity;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** One overload of a scalar function. */
public final class ScalarOverload {

  private final Signature signature;
  private final Function<List<Argument>, DataType> resultType;
  private final ToIntFunction<List<Argument>> workingScale;
  private final BiFunction<List<Argument>, Integer, Monotonicity> monotonicity;
  private final Function<List<Argument>, Optional<Granularity>> granularity;
  private final boolean printsArgument;
  private final Kernel kernel;

  private ScalarOverload(Builder builder, Kernel kernel) {
    this.granularity = builder.granularity;
    this.printsArgument = builder.printsArgument;
    this.signature = builder.signature;
    this.resultType = builder.resultType;
    this.workingScale = builder.workingScale;
    Map<Integer, Function<List<Argument>, Monotonicity>> rules = Map.copyOf(builder.monotonicities);
    BiFunction<List<Argument>, Integer, Monotonicity> otherwise = builder.otherMonotonicities;
    this.monotonicity =
        (arguments, at) ->
            rules.containsKey(at) ? rules.get(at).apply(arguments) : otherwise.apply(arguments, at);
    this.kernel = kernel;
  }

  public Kernel kernel() {
    return kernel;
  }

  /** The types to which arguments of these types are cast for the kernel. */
  public List<DataType> operandTypes(List<DataType> given) {
    return signature.operandTypes(given);
  }

  /** The declared type of a call, at the scale that operands of these working types need. */
  public DataType workingType(DataType declared, List<Argument> operands) {
    return declared.narrowedToScale(workingScale.applyAsInt(operands));
  }

  DataType resultType(List<Argument> arguments) {
    List<DataType> types = operandTypes(arguments.stream().map(Argument::type).toList());
    return resultType.apply(
        IntStream.range(0, types.size())
            .mapToObj(at -> new Argument(types.get(at), arguments.get(at).literal()))
            .toList());
  }

  /** How the result follows the argument at a position. */
  public Monotonicity monotonicity(List<Argument> arguments, int position) {
    return monotonicity.apply(arguments, position);
  }

  /** The period for all of whose times a call has one value. */
  public Optional<Granularity> granularity(List<Argument> arguments) {
    try {
      return granularity.apply(arguments);
    } catch (CoppiceException failsOnlyIfItRuns) {
      return Optional.empty();
    }
  }

  /** Whether the argument at a position is taken as text, whatever type it has. */
  public boolean takesText(List<DataType> given, int position) {
    return printsArgument || operandTypes(given).get(position).isText();
  }

  Signature signature() {
    return signature;
  }

  /** Describes an overload step by step; {@link #as} gives the kernel and registers it. */
  static final class Builder {
    private final BiConsumer<ScalarOverload, Set<FunctionTrait>> registry;
    private Signature signature;
    private final Map<Integer, Function<List<Argument>, Monotonicity>> monotonicities =
        new HashMap<>();
    private BiFunction<List<Argument>, Integer, Monotonicity> otherMonotonicities =
        (any, at) -> Monotonicity.NEITHER;
    private final Set<FunctionTrait> traits = EnumSet.noneOf(FunctionTrait.class);
    private Function<List<Argument>, Optional<Granularity>> granularity = any -> Optional.empty();
    private boolean printsArgument;

    private boolean commutes;
    private Function<List<Argument>, DataType> resultType = arguments -> arguments.get(0).type();
    private ToIntFunction<List<Argument>> workingScale = operands -> DataType.MAX_PRECISION;

    Builder(BiConsumer<ScalarOverload, Set<FunctionTrait>> registry, Signature signature) {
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

    /** The two arguments may come in the other order too. The result type must be a fixed one. */
    Builder inEitherOrder() {
      commutes = true;
      return this;
    }

    Builder with(FunctionTrait... more) {
      traits.addAll(List.of(more));
      return this;
    }

    /** It only makes a text of its argument, though that is not cast to one. */
    Builder printingArgument() {
      printsArgument = true;
      return this;
    }

    /** The result is the same for all the times of a period, if the rule gives one. */
    Builder constantWithin(Function<List<Argument>, Optional<CalendarPeriod>> rule) {
      granularity =
          arguments -> rule.apply(arguments).map(period -> new Granularity(period, false));
      return this;
    }

    /** The result is the start of a period, if the rule gives one. */
    Builder truncatingTo(Function<List<Argument>, Optional<CalendarPeriod>> rule) {
      granularity = arguments -> rule.apply(arguments).map(period -> new Granularity(period, true));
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
      return atScaleOf(operands -> rule.applyAsInt(operands.stream().map(Argument::type).toList()));
    }

    /** The same, where the values of constants matter too. */
    Builder atScaleOf(ToIntFunction<List<Argument>> rule) {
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
          arguments -> condition.test(arguments) ? Monotonicity.NEVER_FALLS : Monotonicity.NEITHER);
    }

    Builder fallingWith(int position) {
      return following(position, arguments -> Monotonicity.NEVER_RISES);
    }

    Builder following(int position, Function<List<Argument>, Monotonicity> rule) {
      monotonicities.put(position, rule);
      return this;
    }

    /** One rule for all positions. */
    Builder followingAny(BiFunction<List<Argument>, Integer, Monotonicity> rule) {
      otherMonotonicities = rule;
      return this;
    }

    void as(Kernel kernel) {
      registry.accept(new ScalarOverload(this, kernel), traits);
      if (commutes) {
        signature = signature.swapped();
        Map<Integer, Function<List<Argument>, Monotonicity>> rules = Map.copyOf(monotonicities);
        monotonicities.clear();
        rules.forEach(
            (position, rule) ->
                following(1 - position, both -> rule.apply(List.of(both.get(1), both.get(0)))));
        registry.accept(
            new ScalarOverload(this, operands -> kernel.apply(operands.select(1, 0))), traits);
      }
    }
  }
}
