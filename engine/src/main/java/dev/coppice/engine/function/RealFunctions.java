package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.DOUBLE;

import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.kernel.number.DoubleArithmetic;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/**
 * Roots, logarithms and angles, in DOUBLE. They use {@link StrictMath}, as {@link Math} may differ
 * in the last bit between the interpreter and compiled code.
 */
final class RealFunctions extends Functions.Family {
  RealFunctions() {
    define("PI").returning(DataType.DOUBLE).as(in -> in.constant(Math.PI));
    defineOfOne("ABS", Math::abs, (in, type) -> in.get(0).mapped("Math.abs(%s)"));
    defineOfOne("SIGN", Math::signum);
    defineOfTwo("REMAINDER", Math::IEEEremainder);
    defineOfOne("SQRT", Math::sqrt, (in, type) -> in.get(0).mapped("Math.sqrt(%s)"));
    defineOfOne("CBRT", StrictMath::cbrt);
    defineOfOne("EXP", StrictMath::exp);
    defineOfOne("LN", value -> StrictMath.log(positive(value)));
    defineOfOne("LOG2", value -> logarithm(2, value));
    defineOfOne("LOG10", value -> StrictMath.log10(positive(value)));
    defineOfOne("LOG", value -> StrictMath.log10(positive(value)));
    defineOfTwo("LOG", RealFunctions::logarithm);
    defineOfOne("SIN", StrictMath::sin);
    defineOfOne("COS", StrictMath::cos);
    defineOfOne("TAN", StrictMath::tan);
    defineOfOne("COT", angle -> 1 / StrictMath.tan(angle));
    defineOfOne("ASIN", StrictMath::asin);
    defineOfOne("ACOS", StrictMath::acos);
    defineOfOne("ATAN", StrictMath::atan);
    defineOfTwo("ATAN2", StrictMath::atan2);
    defineOfOne("SINH", StrictMath::sinh);
    defineOfOne("COSH", StrictMath::cosh);
    defineOfOne("TANH", StrictMath::tanh);
    defineOfOne("DEGREES", Math::toDegrees);
    defineOfOne("RADIANS", Math::toRadians);
  }

  private void defineOfOne(String name, DoubleUnaryOperator function) {
    defineOfOne(name, function, Formula.NONE);
  }

  private void defineOfOne(String name, DoubleUnaryOperator function, Formula formula) {
    define(name, DOUBLE)
        .fusedAs(formula)
        .as(
            in -> {
              double[] values = in.doubles(0).values();
              return finite(name, in, row -> function.applyAsDouble(values[row]));
            });
  }

  private void defineOfTwo(String name, DoubleBinaryOperator function) {
    define(name, DOUBLE, DOUBLE)
        .as(
            in -> {
              double[] firsts = in.doubles(0).values();
              double[] seconds = in.doubles(1).values();
              return finite(name, in, row -> function.applyAsDouble(firsts[row], seconds[row]));
            });
  }

  /** Results that must be finite wherever the arguments are. */
  static Vector finite(String name, KernelArguments in, IntToDoubleFunction resultAt) {
    return in.mapToDouble(
        row -> {
          double result = resultAt.applyAsDouble(row);
          if (!Double.isFinite(result) && areFinite(in, row)) {
            throw DoubleArithmetic.notFinite(in.sql(name, row), result);
          }
          return result;
        });
  }

  private static boolean areFinite(KernelArguments in, int row) {
    return in.vectors().stream()
        .noneMatch(each -> each.get(row) instanceof Double value && !Double.isFinite(value));
  }

  private static double positive(double value) {
    return value > 0 ? value : Double.NaN;
  }

  /** Whole for a whole power, so that {@code FLOOR(LOG(10, 1000))} is 3. */
  private static double logarithm(double base, double value) {
    double quotient =
        base == 1 ? Double.NaN : StrictMath.log(positive(value)) / StrictMath.log(positive(base));
    double whole = Math.rint(quotient);
    return Math.abs(quotient - whole) < 1e-9 && StrictMath.pow(base, whole) == value
        ? whole
        : quotient;
  }
}
