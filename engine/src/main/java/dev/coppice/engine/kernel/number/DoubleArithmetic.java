package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;

/** Arithmetic on DOUBLE. Infinity and NaN pass through, but finite operands never give them. */
public final class DoubleArithmetic {
  private DoubleArithmetic() {}

  public static Vector add(DoubleVector left, DoubleVector right) {
    double[] lefts = left.values();
    double[] rights = right.values();
    double[] sums = new double[left.size()];
    for (int row = 0; row < sums.length; row++) {
      sums[row] = lefts[row] + rights[row];
    }
    return checked(sums, left, "%s + %s", right);
  }

  public static Vector subtract(DoubleVector left, DoubleVector right) {
    double[] lefts = left.values();
    double[] rights = right.values();
    double[] differences = new double[left.size()];
    for (int row = 0; row < differences.length; row++) {
      differences[row] = lefts[row] - rights[row];
    }
    return checked(differences, left, "%s - %s", right);
  }

  public static Vector multiply(DoubleVector left, DoubleVector right) {
    double[] lefts = left.values();
    double[] rights = right.values();
    double[] products = new double[left.size()];
    for (int row = 0; row < products.length; row++) {
      products[row] = lefts[row] * rights[row];
    }
    return checked(products, left, "%s * %s", right);
  }

  public static Vector divide(DoubleVector left, DoubleVector right) {
    refuseZeroDivisors(left, right);
    double[] lefts = left.values();
    double[] rights = right.values();
    double[] quotients = new double[left.size()];
    for (int row = 0; row < quotients.length; row++) {
      quotients[row] = lefts[row] / rights[row];
    }
    return checked(quotients, left, "%s / %s", right);
  }

  public static Vector remainder(DoubleVector left, DoubleVector right) {
    refuseZeroDivisors(left, right);
    double[] remainders = new double[left.size()];
    Arrays.setAll(remainders, row -> left.values()[row] % right.values()[row]);
    return checked(remainders, left, "MOD(%s, %s)", right);
  }

  public static Vector power(DoubleVector bases, DoubleVector exponents) {
    double[] powers = new double[bases.size()];
    // Math.pow may differ in the last bit between the interpreter and compiled code.
    Arrays.setAll(powers, row -> StrictMath.pow(bases.values()[row], exponents.values()[row]));
    return checked(powers, bases, "POWER(%s, %s)", exponents);
  }

  /** The error for a result that is infinite or NaN although its operands are not. */
  public static CoppiceException notFinite(String calculation, double result) {
    return Double.isNaN(result)
        ? new CoppiceException(ErrorCode.INVALID_ARGUMENT, calculation + " is not a real number")
        : NumericRange.overflow(calculation, DataType.DOUBLE);
  }

  private static void refuseZeroDivisors(DoubleVector dividends, DoubleVector divisors) {
    double[] values = divisors.values();
    for (int row = 0; row < divisors.size(); row++) {
      if (values[row] == 0 && !divisors.isNull(row) && !dividends.isNull(row)) {
        throw NumericRange.divisionByZero(Values.toSql(dividends.get(row)));
      }
    }
  }

  private static Vector checked(
      double[] values, DoubleVector left, String form, DoubleVector right) {
    Vector result =
        new DoubleVector(
            values,
            values.length,
            RowNumbers.eitherNull(left.nulls(), right.nulls(), values.length));
    for (int row = 0; row < values.length; row++) {
      if (!Double.isFinite(values[row])
          && !result.isNull(row)
          && Double.isFinite(left.values()[row])
          && Double.isFinite(right.values()[row])) {
        throw notFinite(form.formatted(left.get(row), right.get(row)), values[row]);
      }
    }
    return result;
  }
}
