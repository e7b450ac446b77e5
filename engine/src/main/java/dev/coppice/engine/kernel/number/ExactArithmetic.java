package dev.coppice.engine.kernel.number;

import static dev.coppice.engine.kernel.number.Fraction.Operator.DIVIDE;
import static dev.coppice.engine.kernel.number.Fraction.Operator.MULTIPLY;
import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on integers, decimals and intervals. A batch runs in longs if it can and in 128 bits
 * if not, with products and quotients passing through 256. Only a row that outgrows those goes
 * through {@link BigDecimal}.
 *
 * <p>Operands may have any scales. A result has the given type, is rounded half away from zero, and
 * is NULL where either operand is.
 */
public final class ExactArithmetic {
  private ExactArithmetic() {}

  /** The type has at least the scale of each operand. */
  public static Vector add(Vector left, Vector right, DataType type) {
    return sum(new Operation(left, "+", right, type), false);
  }

  /** The type has at least the scale of each operand. */
  public static Vector subtract(Vector left, Vector right, DataType type) {
    return sum(new Operation(left, "-", right, type), true);
  }

  private static Vector sum(Operation operation, boolean subtracting) {
    LongVector sums =
        LongLoops.add(operation.left, subtracting ? -1 : 1, operation.right, operation.type);
    return sums == null
        ? wideSum(operation, subtracting)
        : operation.checked(sums, Math.max(digits(operation.left), digits(operation.right)) + 1);
  }

  private static Vector wideSum(Operation operation, boolean subtracting) {
    WideVector left = WideVector.of(operation.left);
    WideVector right = WideVector.of(operation.right);
    ExactBuilder result = operation.builder();
    Int128 sum = new Int128();
    Int128 term = new Int128();
    for (int row = 0; row < left.size(); row++) {
      if (result.wants(row)) {
        int leftScale = sum.load(left, row);
        int rightScale = term.load(right, row);
        int scale = Math.max(leftScale, rightScale);
        term.shift(scale - rightScale);
        if (subtracting) {
          term.negate();
        }
        sum.shift(scale - leftScale).add(term);
        if (sum.overflowed()) {
          BigDecimal other = decimal(right, row);
          result.set(row, decimal(left, row).add(subtracting ? other.negate() : other));
        } else {
          result.set(row, sum, scale);
        }
      }
    }
    return result.build();
  }

  public static Vector multiply(Vector left, Vector right, DataType type) {
    Operation operation = new Operation(left, "*", right, type);
    boolean isExact = type.scale() == left.type().scale() + right.type().scale();
    LongVector products = isExact ? LongLoops.multiply(left, right, type) : null;
    if (products == null
        && isExact
        && left instanceof LongVector lefts
        && right instanceof LongVector rights
        && !type.isFloating()) {
      ExactBuilder result = operation.builder();
      multiply(lefts.values(), rights.values(), result.highs(), result.lows());
      return result.build();
    }
    if (products != null) {
      return operation.checked(products, digits(left) + digits(right));
    }
    ExactBuilder result = operation.builder();
    return roundProducts(left, right, result) || roundProducts(right, left, result)
        ? result.build()
        : Fraction.of(List.of(left, right), List.of(MULTIPLY, MULTIPLY), result);
  }

  /** For a long of many places times a short one, as in {@code AVG(x) * 1.1}; false for others. */
  private static boolean roundProducts(Vector numbers, Vector factors, ExactBuilder result) {
    int dropped = numbers.type().scale() + factors.type().scale() - result.type().scale();
    if (dropped <= 0
        || dropped > Decimals.LONG_DIGITS
        || result.type().isFloating()
        || !(numbers instanceof LongVector longs)) {
      return false;
    }
    long power = Decimals.powerOfTen(dropped);
    LongVector small =
        LongLoops.within(factors, LongVector.ALL_BITS - 1 - LongVector.bitsOf(power));
    if (small != null) {
      multiply(longs.values(), small.values(), power, result.highs(), result.lows());
    }
    return small != null;
  }

  /** Each product over a power of ten. Only what the number has below that power is rounded. */
  private static void multiply(
      long[] numbers, long[] factors, long power, long[] highs, long[] lows) {
    for (int row = 0; row < lows.length; row++) {
      long whole = numbers[row] / power;
      long rest = (numbers[row] - whole * power) * factors[row];
      long rounded = Rounding.NEAREST.divide(rest, power);
      lows[row] = whole * factors[row] + rounded;
      highs[row] = Int128.multiplyAddHigh(whole, factors[row], rounded);
    }
  }

  private static void multiply(long[] lefts, long[] rights, long[] highs, long[] lows) {
    for (int row = 0; row < lows.length; row++) {
      highs[row] = Math.multiplyHigh(lefts[row], rights[row]);
      lows[row] = lefts[row] * rights[row];
    }
  }

  /** The quotients, as {@code /} and AVG give them. A divisor of zero is an error. */
  public static Vector divide(Vector dividends, Vector divisors, DataType type) {
    ExactBuilder result = new Operation(dividends, "/", divisors, type).builder();
    return Fraction.of(List.of(dividends, divisors), List.of(MULTIPLY, DIVIDE), result);
  }

  /** Multiplies and divides by several numbers, each with its operator, and rounds once. */
  public static Vector chain(
      List<Vector> factors,
      List<Fraction.Operator> operators,
      boolean @Nullable [] nulls,
      DataType type) {
    IntFunction<CoppiceException> overflow =
        row ->
            NumericRange.overflow(
                IntStream.range(0, factors.size())
                    .mapToObj(
                        at ->
                            (at == 0 ? "" : operators.get(at) == DIVIDE ? " / " : " * ")
                                + Values.toSql(factors.get(at).get(row)))
                    .collect(Collectors.joining()),
                type);
    return Fraction.of(
        factors, operators, new ExactBuilder(type, factors.get(0).size(), nulls, overflow));
  }

  /** Remainders with the dividend's sign. The type has at least the scale of each operand. */
  public static Vector remainder(Vector dividends, Vector divisors, DataType type) {
    Operation operation = new Operation(dividends, "MOD", divisors, type);
    LongVector left = LongLoops.rescale(dividends, type);
    LongVector right = LongLoops.rescale(divisors, type);
    if (left == null || right == null) {
      return wideRemainder(WideVector.of(dividends), WideVector.of(divisors), operation.builder());
    }
    long[] lefts = left.values();
    long[] rights = right.values();
    long[] remainders = new long[operation.size()];
    for (int row = 0; row < remainders.length; row++) {
      if (rights[row] != 0) {
        remainders[row] = lefts[row] % rights[row];
      } else if (!dividends.isNull(row) && !divisors.isNull(row)) {
        throw NumericRange.divisionByZero(Values.toSql(dividends.get(row)));
      }
    }
    return new LongVector(type, remainders, remainders.length, operation.nulls(), right.bits());
  }

  private static Vector wideRemainder(WideVector left, WideVector right, ExactBuilder result) {
    for (int row = 0; row < left.size(); row++) {
      if (result.wants(row)) {
        BigDecimal divisor = decimal(right, row);
        if (divisor.signum() == 0) {
          throw NumericRange.divisionByZero(Values.toSql(left.get(row)));
        }
        result.set(row, decimal(left, row).remainder(divisor));
      }
    }
    return result.build();
  }

  /** A vector of values that are worked out one by one, for the rows that are not NULL. */
  public static Vector collect(
      DataType type, int size, boolean @Nullable [] nulls, IntFunction<BigDecimal> valueAt) {
    ExactBuilder result =
        new ExactBuilder(
            type, size, nulls, row -> NumericRange.overflow(valueAt.apply(row).toString(), type));
    for (int row = 0; row < size; row++) {
      if (result.wants(row)) {
        result.set(row, valueAt.apply(row));
      }
    }
    return result.build();
  }

  /** -1, 0 or 1, as an INTEGER. */
  public static Vector sign(Vector numbers) {
    WideVector wide = WideVector.of(numbers);
    long[] highs = wide.highs();
    long[] lows = wide.lows();
    long[] signs = new long[numbers.size()];
    for (int row = 0; row < signs.length; row++) {
      signs[row] = (highs[row] >> 63) | ((highs[row] | lows[row]) != 0 ? 1 : 0);
    }
    return new LongVector(DataType.INTEGER, signs, signs.length, numbers.nulls());
  }

  static BigDecimal decimal(WideVector numbers, int row) {
    return (BigDecimal) requireNonNull(numbers.get(row));
  }

  private static int digits(Vector numbers) {
    return NumericRange.wholeDigits(numbers.type());
  }

  private record Operation(Vector left, String symbol, Vector right, DataType type) {
    int size() {
      return left.size();
    }

    boolean @Nullable [] nulls() {
      return RowNumbers.eitherNull(left.nulls(), right.nulls(), size());
    }

    /** Skips the range check if the type has all the digits that the result can need. */
    Vector checked(LongVector result, int wholeDigitsNeeded) {
      return type.isDecimal() && NumericRange.wholeDigits(type) >= wholeDigitsNeeded
          ? result
          : NumericRange.check(result, this::overflow);
    }

    ExactBuilder builder() {
      return new ExactBuilder(type, size(), nulls(), this::overflow);
    }

    CoppiceException overflow(int row) {
      return NumericRange.overflow(
          Values.toSql(left.get(row)) + " " + symbol + " " + Values.toSql(right.get(row)), type);
    }
  }
}
