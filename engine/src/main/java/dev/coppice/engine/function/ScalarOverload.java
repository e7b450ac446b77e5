package dev.coppice.engine.function;

import com.google.common.collect.Lists;
import dev.coppice.engine.fusion.Formula;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Granularity;
import dev.coppice.planner.expression.FunctionLibrary.Monotonicity;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** One overload of a scalar function. {@link Builder} explains its parts. */
public record ScalarOverload(
    Signature signature,
    Set<FunctionTrait> traits,
    Function<List<Argument>, DataType> typeRule,
    ToIntFunction<List<Argument>> scaleRule,
    BiFunction<List<Argument>, Integer, Monotonicity> monotonicity,
    Function<List<Argument>, Optional<Granularity>> granularity,
    boolean printsArgument,
    Formula formula,
    Kernel kernel)
    implements Overload {
  /** Computes a function for a batch of at least one row. It keeps no state. */
  public interface Kernel {
    Vector apply(KernelArguments operands);
  }

  /** The declared type of a call, at the scale that operands of these working types need. */
  public DataType workingType(DataType declared, List<Argument> operands) {
    return declared.narrowedToScale(scaleRule.applyAsInt(operands));
  }

  @Override
  public DataType resultType(List<Argument> arguments) {
    List<DataType> types = operandTypes(arguments.stream().map(Argument::type).toList());
    return typeRule.apply(
        IntStream.range(0, types.size())
            .mapToObj(at -> new Argument(types.get(at), arguments.get(at).literal()))
            .toList());
  }

  /** Whether the argument at a position is taken as text, whatever type it has. */
  public boolean takesText(List<DataType> given, int position) {
    return printsArgument || operandTypes(given).get(position).isText();
  }

  /** Describes an overload step by step; {@link #as} gives the kernel and registers it. */
  static final class Builder extends BaseBuilder<Builder> {

    private BiFunction<List<Argument>, Integer, Monotonicity> monotonicity =
        (any, at) -> Monotonicity.NEITHER;

    private Function<List<Argument>, Optional<Granularity>> granularity = any -> Optional.empty();
    private boolean printsArgument;

    private boolean commutes;
    private Formula formula = Formula.NONE;
    private Function<List<Argument>, DataType> resultType = arguments -> arguments.get(0).type();
    private ToIntFunction<List<Argument>> workingScale = operands -> DataType.MAX_PRECISION;

    Builder(Consumer<Overload> registry, Signature signature) {
      super(registry, signature);
    }

    @Override
    Builder self() {
      return this;
    }

    /** The two arguments may come in the other order too. The result type must be a fixed one. */
    Builder inEitherOrder() {
      commutes = true;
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
      Function<List<Argument>, Optional<Granularity>> otherwise = granularity;
      granularity =
          arguments ->
              rule.apply(arguments)
                  .map(period -> new Granularity(period, true))
                  .or(() -> otherwise.apply(arguments));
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
      BiFunction<List<Argument>, Integer, Monotonicity> others = monotonicity;
      return followingAny(
          (arguments, at) -> at == position ? rule.apply(arguments) : others.apply(arguments, at));
    }

    /** One rule for all positions. */
    Builder followingAny(BiFunction<List<Argument>, Integer, Monotonicity> rule) {
      monotonicity = rule;
      return this;
    }

    /** Lets fused loops compute it. */
    Builder fusedAs(Formula how) {
      formula = how;
      return this;
    }

    void as(Kernel kernel) {
      registry.accept(
          new ScalarOverload(
              signature,
              traits,
              resultType,
              workingScale,
              monotonicity,
              granularity,
              printsArgument,
              formula,
              kernel));
      if (commutes) {
        commutes = false;
        signature = signature.swapped();
        Formula inOrder = formula;
        formula = (both, type) -> inOrder.apply(Lists.reverse(both), type);
        BiFunction<List<Argument>, Integer, Monotonicity> unswapped = monotonicity;
        followingAny((both, at) -> unswapped.apply(Lists.reverse(both), 1 - at))
            .as(operands -> kernel.apply(operands.select(1, 0)));
      }
    }
  }
}
