package dev.coppice.engine.fusion;

import dev.coppice.engine.kernel.number.LongQuotients;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongBounds;
import org.jspecify.annotations.Nullable;

/**
 * A number with many places, as its whole part and its fraction. Together they may not fit a long,
 * but they can be rounded and added up apart. They never have opposite signs.
 *
 * @param fraction a count of the last place
 * @param isUndefined 1 where it comes from a division by zero
 */
public record Quotient(Register whole, Register fraction, int places, Register isUndefined) {
  private static final long MOST_DIVISOR = 1L << LongQuotients.SMALL_DIVISOR_BITS;

  /**
   * Divides one count by another; null if that takes too many digits.
   *
   * @param scale the dividend's scale, less the divisor's
   */
  public static @Nullable Register of(Register dividend, Register divisor, int scale, int places) {
    if (Math.max(places, Math.abs(scale)) > Decimals.LONG_DIGITS) {
      return null;
    }
    Program program = dividend.program();
    // A branch, as the JIT drops it and all that hangs on it while no divisor has been zero.
    Register isZero = program.compute("%s == 0 ? 1 : 0", any -> new LongBounds(0, 1), divisor);
    Register above =
        dividend
            .times(Decimals.powerOfTen(Math.max(0, -scale)))
            .within(-Long.MAX_VALUE, Long.MAX_VALUE);
    Register below =
        divisor
            .times(Decimals.powerOfTen(Math.max(0, scale)))
            .plus(isZero)
            .within(-MOST_DIVISOR, MOST_DIVISOR);
    Register whole =
        program.compute(
            "%s / %s",
            in -> {
              long most =
                  Math.max(-in.get(0).least(), in.get(0).greatest())
                      / Math.max(1, in.get(1).least());
              return new LongBounds(-most, most);
            },
            above,
            below);
    long power = Decimals.powerOfTen(places);
    Register fraction =
        program.compute(
            LongQuotients.class.getName() + ".fraction(%1$s - %2$s * %3$s, %3$s, " + power + "L)",
            any -> new LongBounds(-power, power),
            above,
            whole,
            below);
    return new Quotient(whole, fraction, places, isZero).joined();
  }

  /** A number that has no parts of its own is all fraction. */
  static Quotient partsOf(Register number, int places) {
    Register zero = number.program().zero();
    Quotient parts = number.parts();
    return parts != null ? parts : new Quotient(zero, number, places, zero);
  }

  /** The parts of a count of an earlier place. */
  static Quotient split(Register number, int scale, int places) {
    Quotient parts = number.parts();
    if (parts != null || scale == places) {
      return partsOf(number, places);
    }
    long power = Decimals.powerOfTen(scale);
    Register rest = number.remainder(number.program().literal(power));
    return new Quotient(
        number.dividedBy(power, Rounding.TOWARDS_ZERO),
        rest.times(Decimals.powerOfTen(places - scale)),
        places,
        number.program().zero());
  }

  /** A number with the sign of the difference. Whole parts that are far apart decide it alone. */
  Register comparedTo(Quotient other) {
    long power = Decimals.powerOfTen(places);
    long far = Long.MAX_VALUE / 4 / power;
    Register wholes = whole.minus(other.whole).clamped(-far, far);
    return wholes
        .times(power)
        .plus(fraction.minus(other.fraction).within(1 - far * power, far * power - 1));
  }

  /** The count of the last place, which remembers its parts. */
  Register joined() {
    return whole.program().noteParts(rounded(places, Rounding.NEAREST).after(fraction), this);
  }

  /** The count of an earlier place. */
  Register rounded(int kept, Rounding rounding) {
    return whole
        .times(Decimals.powerOfTen(kept))
        .plus(fraction.dividedBy(Decimals.powerOfTen(places - kept), rounding));
  }
}
