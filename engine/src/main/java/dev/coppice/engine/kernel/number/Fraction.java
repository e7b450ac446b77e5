package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/**
 * Products and quotients of any number of factors: a row's numerator and denominator are exact, and
 * only their quotient is rounded.
 */
public final class Fraction {
  /** What a factor does. The divisor of a divisor multiplies, and yet must not be zero. */
  public enum Operator {
    MULTIPLY,
    DIVIDE,
    DIVIDE_DIVISOR
  }

  /** A floating quotient keeps this many digits, if its places do not give it more. */
  static final int QUOTIENT_DIGITS = 16;

  private final WideVector[] factors;
  private final Operator[] operators;
  private final ExactBuilder result;
  private final boolean divides;
  private final int lastMultiplier;

  private final Int128 numerator = new Int128();
  private final Int128 denominator = new Int128();
  private final Int128 factor = new Int128();
  private final Int128 multiplier = new Int128();
  private final Int128 quotient = new Int128();
  private final LongDivision division = new LongDivision();

  private Fraction(List<Vector> factors, List<Operator> operators, ExactBuilder result) {
    this.factors = factors.stream().map(WideVector::of).toArray(WideVector[]::new);
    this.operators = operators.toArray(Operator[]::new);
    this.result = result;
    divides = operators.contains(Operator.DIVIDE);
    lastMultiplier =
        Math.max(
            operators.lastIndexOf(Operator.MULTIPLY),
            operators.lastIndexOf(Operator.DIVIDE_DIVISOR));
  }

  /** Each factor has an operator, and the first multiplies. */
  static Vector of(List<Vector> factors, List<Operator> operators, ExactBuilder result) {
    LongQuotients inLongs = LongQuotients.of(factors, operators, result);
    Vector all = inLongs == null ? null : inLongs.ofSmallNumbers();
    if (all != null) {
      return all;
    }
    Fraction fraction = null;
    for (int row = 0; row < factors.get(0).size(); row++) {
      if (result.wants(row) && (inLongs == null || !inLongs.fits(row))) {
        fraction = fraction == null ? new Fraction(factors, operators, result) : fraction;
        if (!fraction.fitsRegisters(row)) {
          fraction.inBigDecimals(row);
        }
      }
    }
    return result.build();
  }

  /** The last multiplier is kept apart, so that its product may pass through 256 bits. */
  private boolean fitsRegisters(int row) {
    int scale = numerator.load(factors[0], row);
    denominator.set(1);
    multiplier.set(1);
    for (int at = 1; at < factors.length; at++) {
      int places = factor.load(factors[at], row);
      if (operators[at] != Operator.MULTIPLY && factor.isZero()) {
        throw NumericRange.divisionByZero(Values.toSql(factors[at - 1].get(row)));
      } else if (operators[at] == Operator.DIVIDE) {
        denominator.multiply(factor);
        scale -= places;
      } else {
        (at == lastMultiplier ? multiplier : numerator).multiply(factor);
        scale += places;
      }
    }
    if (numerator.overflowed() || denominator.overflowed()) {
      return false;
    } else if (!result.type().isFloating()) {
      return divide(row, scale, result.type().scale());
    }
    numerator.multiply(multiplier);
    multiplier.set(1);
    if (numerator.overflowed()) {
      return false;
    } else if (!divides) {
      result.set(row, numerator, scale);
      return true;
    }
    return divide(row, scale, placesFor(wholeDigitsOfQuotient() - scale));
  }

  private int wholeDigitsOfQuotient() {
    int difference = numerator.digits() - denominator.digits();
    quotient.set(numerator).shift(Math.max(0, -difference));
    factor.set(denominator).shift(Math.max(0, difference));
    // Whichever outgrows the register on being aligned is the greater.
    boolean reaches =
        !factor.overflowed() && (quotient.overflowed() || !quotient.isSmallerThan(factor));
    return difference + (reaches ? 1 : 0);
  }

  private static int placesFor(int wholeDigits) {
    int most = Math.max(FloatingDecimal.PLACES, FloatingDecimal.DIGITS - wholeDigits);
    return Math.min(most, Math.max(DataType.QUOTIENT_PLACES, QUOTIENT_DIGITS - wholeDigits));
  }

  private boolean divide(int row, int scale, int places) {
    (places < scale ? denominator : multiplier).shift(Math.abs(places - scale));
    if (denominator.overflowed() || multiplier.overflowed()) {
      return false;
    }
    quotient.set(numerator).multiply(multiplier);
    long divisor = denominator.low();
    if (quotient.overflowed()
        || !Decimals.fitsLong(denominator.high(), divisor)
        || divisor == Long.MIN_VALUE) {
      division.scale(quotient.set(numerator), multiplier, denominator);
    } else if (divisor != 1) {
      if (divisor < 0) {
        quotient.negate();
      }
      quotient.divide(Math.abs(divisor), Rounding.NEAREST);
    }
    result.set(row, quotient, places);
    return true;
  }

  private void inBigDecimals(int row) {
    BigDecimal above = BigDecimal.ONE;
    BigDecimal below = BigDecimal.ONE;
    for (int at = 0; at < factors.length; at++) {
      int places = factor.load(factors[at], row);
      if (operators[at] == Operator.DIVIDE) {
        below = below.multiply(factor.toBigDecimal(places));
      } else {
        above = above.multiply(factor.toBigDecimal(places));
      }
    }
    if (!divides) {
      result.set(row, above);
      return;
    }
    int places = result.type().scale();
    if (result.type().isFloating()) {
      BigDecimal leading = above.divide(below, new MathContext(1, RoundingMode.DOWN));
      places = placesFor(leading.precision() - leading.scale());
    }
    result.set(row, above.divide(below, places, RoundingMode.HALF_UP));
  }
}
