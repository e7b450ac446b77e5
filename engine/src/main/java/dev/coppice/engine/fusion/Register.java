package dev.coppice.engine.fusion;

import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.vector.LongBounds;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A long that a {@link Program} has for each row: a count of some unit, 0 or 1 for a truth, or the
 * bits of a double. Its methods add steps to the program.
 */
public record Register(Program program, int number) {
  private static final LongBounds TRUTHS = new LongBounds(0, 1);

  private static final String NOT = "%s ^ 1";

  public Register plus(Register other) {
    return monotonic("%s + %s", Math::addExact, other);
  }

  public Register minus(Register other) {
    return monotonic("%s - %s", Math::subtractExact, other);
  }

  public Register times(Register other) {
    return monotonic("%s * %s", Math::multiplyExact, other);
  }

  public Register times(long factor) {
    return factor == 1 ? this : times(program.literal(factor));
  }

  /** The divisor is positive, and at most 10^18. */
  public Register dividedBy(long divisor, Rounding rounding) {
    return divisor == 1
        ? this
        : monotonic(
            Rounding.class.getName() + "." + rounding + ".divide(%s, " + divisor + "L)",
            value -> rounding.divide(value, divisor));
  }

  /** With this one's sign. */
  public Register remainder(Register divisor) {
    return program.compute(
        "%s %% %s",
        in -> {
          require(in.get(1).least() > 0);
          long most = in.get(1).greatest() - 1;
          return new LongBounds(in.get(0).least() < 0 ? -most : 0, most);
        },
        this,
        divisor);
  }

  public Register greater(Register other) {
    return isLessThan(other).select(other, this);
  }

  public Register lesser(Register other) {
    return isLessThan(other).select(this, other);
  }

  /** The nearest value in a range. */
  public Register clamped(long least, long greatest) {
    Register value = greater(program.literal(least)).lesser(program.literal(greatest));
    return program.compute("%s", any -> new LongBounds(least, greatest), value);
  }

  public Register isLessThan(Register other) {
    return monotonic(
        "(%s - %s) >>> 63", (left, right) -> Math.subtractExact(left, right) >>> 63, other);
  }

  public Register isEqualTo(Register other) {
    return program.compute(
        "((%1$s ^ %2$s) - 1 & ~(%1$s ^ %2$s)) >>> 63", any -> TRUTHS, this, other);
  }

  /** This and the other are truths, as for {@link #or} and {@link #not}. */
  public Register and(Register other) {
    return other.number == program.zero().not().number
        ? this
        : monotonic("%s & %s", (left, right) -> left & right, other);
  }

  public Register or(Register other) {
    if (isZero() || other.isZero()) {
      return isZero() ? other : this;
    }
    return monotonic("%s | %s", (left, right) -> left | right, other);
  }

  public Register not() {
    return program.step(number) instanceof Program.Compute step
            && step.code().template().equals(NOT)
        ? new Register(program, step.code().operands().get(0))
        : monotonic(NOT, truth -> truth ^ 1);
  }

  /** One register where this truth is 1, and another where it is 0. */
  public Register select(Register ifTrue, Register ifFalse) {
    Quotient either = ifTrue.parts() != null ? ifTrue.parts() : ifFalse.parts();
    if (either != null) {
      Quotient one = Quotient.partsOf(ifTrue, either.places());
      Quotient other = Quotient.partsOf(ifFalse, either.places());
      return new Quotient(
              select(one.whole(), other.whole()),
              select(one.fraction(), other.fraction()),
              either.places(),
              program.literal(0))
          .joined();
    }
    String code =
        ifTrue.isZero()
            ? "%3$s & %1$s - 1"
            : ifFalse.isZero() ? "%2$s & -%1$s" : "%3$s ^ (%2$s ^ %3$s) & -%1$s";
    return program.compute(code, in -> in.get(1).union(in.get(2)), this, ifTrue, ifFalse);
  }

  /** Null unless this is a quotient. */
  public @Nullable Quotient parts() {
    return program.partsOf(this);
  }

  /** Two numbers of half the size, of which the first counts 2^32. */
  public List<Register> halves() {
    return List.of(
        monotonic("%s >> 32", value -> value >> 32),
        program.compute("%s & 0xFFFFFFFFL", any -> new LongBounds(0, 0xFFFF_FFFFL), this));
  }

  /** The lowest bit. A kernel's truths may hold anything at a NULL row. */
  public Register lowestBit() {
    return program.compute("%s & 1", any -> TRUTHS, this);
  }

  /** The same value, in a loop that may run only if it is sure to lie in these bounds. */
  public Register within(long least, long greatest) {
    LongBounds allowed = new LongBounds(least, greatest);
    return program.compute(
        "%s",
        in -> {
          require(allowed.encloses(in.get(0)));
          return in.get(0);
        },
        this,
        program.literal(least),
        program.literal(greatest));
  }

  /** The same value, in a loop that may run only if the other register is sure not to overflow. */
  Register after(Register other) {
    return program.compute("%s", in -> in.get(0), this, other);
  }

  /** As {@link #after}, but a quotient need not fit a long. */
  public Register afterComputing(Register other) {
    Quotient parts = other.parts();
    return parts == null ? after(other) : after(parts.whole()).after(parts.fraction());
  }

  /** Whether it is 0 in any loop. */
  public boolean isZero() {
    return number == program.zero().number;
  }

  /** A function that never falls, or never rises, as its code and as itself. */
  public Register monotonic(String code, LongUnaryOperator function) {
    return monotonic(code, (value, same) -> function.applyAsLong(value), this);
  }

  /** A step that is least and greatest at the ends of its operands' bounds. */
  private Register monotonic(String code, LongBinaryOperator function, Register other) {
    return program.compute(
        code,
        in -> {
          LongBounds left = in.get(0);
          LongBounds right = in.get(1);
          long[] corners = {
            function.applyAsLong(left.least(), right.least()),
            function.applyAsLong(left.least(), right.greatest()),
            function.applyAsLong(left.greatest(), right.least()),
            function.applyAsLong(left.greatest(), right.greatest())
          };
          return LongBounds.of(corners, null, 0, corners.length);
        },
        this,
        other);
  }

  private static void require(boolean proven) {
    if (!proven) {
      throw new ArithmeticException();
    }
  }

  /** Its name in the loop's source. */
  @Override
  public String toString() {
    return nameOf(number);
  }

  static String nameOf(int register) {
    return "r" + register;
  }
}
