package dev.coppice.engine.fusion;

import dev.coppice.storage.core.vector.LongBounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a fused loop for one row, without branches. Each step gives one {@link Register},
 * and says how that register's bounds follow from its operands'. So the bounds of a batch's columns
 * prove, before the loop runs, that no row can overflow.
 */
public final class Program {
  /** Where a register's value comes from. */
  sealed interface Step {}

  /** An input vector's value. */
  record Load(int input) implements Step {}

  /** 1 if an input vector's row is NULL, else 0. */
  record LoadNull(int input) implements Step {}

  /** A number that is passed to the loop, so that queries which differ only in it share one. */
  record Constant(long value) implements Step {}

  /**
   * A Java expression.
   *
   * @param bounds throws {@link ArithmeticException} if operands in the given bounds might fail
   */
  record Compute(Code code, Function<List<LongBounds>, LongBounds> bounds) implements Step {}

  /**
   * The text of a step, which is written out only for a loop that the process has not met yet.
   *
   * @param template has a {@code %s} for each operand that it uses
   * @param operands the numbers of registers
   */
  record Code(String template, List<Integer> operands) {
    String text() {
      return template.formatted(operands.stream().map(Register::nameOf).toArray());
    }
  }

  private final List<Step> steps = new ArrayList<>();

  /** Equal steps are done once. */
  private final Map<Object, Register> known = new HashMap<>();

  private final Map<Register, Quotient> quotients = new HashMap<>();

  private final Register zero = literal(0);

  public Register zero() {
    return zero;
  }

  public Register load(int input) {
    return add(new Load(input));
  }

  public Register loadNull(int input) {
    return add(new LoadNull(input));
  }

  public Register constant(long value) {
    return value == 0 || value == 1 ? literal(value) : add(new Constant(value));
  }

  /** A number that is written into the loop, where the JIT can make use of it. */
  public Register literal(long value) {
    return compute(value + "L", any -> new LongBounds(value, value));
  }

  /** The code has a {@code %s} for each operand. */
  Register compute(
      String code, Function<List<LongBounds>, LongBounds> bounds, Register... operands) {
    Integer[] numbers = new Integer[operands.length];
    Arrays.setAll(numbers, at -> operands[at].number());
    return add(new Compute(new Code(code, List.of(numbers)), bounds));
  }

  private Register add(Step step) {
    return known.computeIfAbsent(
        step instanceof Compute computed ? computed.code : step,
        absent -> {
          steps.add(step);
          return new Register(this, steps.size() - 1);
        });
  }

  Register noteParts(Register number, Quotient parts) {
    quotients.put(number, parts);
    return number;
  }

  @Nullable Quotient partsOf(Register number) {
    return quotients.get(number);
  }

  Step step(int register) {
    return steps.get(register);
  }

  /**
   * The numbers of the registers that these depend on, and their own, in the order of the steps.
   */
  int[] neededFor(List<Register> results) {
    BitSet needed = new BitSet();
    results.forEach(result -> needed.set(result.number()));
    for (int at = needed.length() - 1; at >= 0; at = needed.previousSetBit(at - 1)) {
      if (steps.get(at) instanceof Compute computed) {
        computed.code.operands.forEach(needed::set);
      }
    }
    return needed.stream().toArray();
  }
}
