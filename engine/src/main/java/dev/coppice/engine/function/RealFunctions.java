package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.DOUBLE;

import dev.coppice.engine.kernel.number.DoubleArithmetic;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Roots, logarithms and angles, in DOUBLE. They use {@link StrictMath}, as {@link Math} may differ
 * in the last bit between the interpreter and compiled code.
 */
final class RealFunctions {
  private RealFunctions() {}

  static void register(Functions functions) {
    functions.define("PI").returning(DataType.DOUBLE).as(in -> in.constant(Math.PI));
    define(functions, "SQRT", Math::sqrt);
    define(functions, "CBRT", StrictMath::cbrt);
    define(functions, "EXP", StrictMath::exp);
    define(functions, "LN", value -> StrictMath.log(positive(value)));
    define(functions, "LOG2", value -> logarithm(2, value));
    define(functions, "LOG10", value -> StrictMath.log10(positive(value)));
    define(functions, "LOG", value -> StrictMath.log10(positive(value)));
    defineOfTwo(functions, "LOG", RealFunctions::logarithm);
    define(functions, "SIN", StrictMath::sin);
    define(functions, "COS", StrictMath::cos);
    define(functions, "TAN", StrictMath::tan);
    define(functions, "COT", angle -> 1 / StrictMath.tan(angle));
    define(functions, "ASIN", StrictMath::asin);
    define(functions, "ACOS", StrictMath::acos);
    define(functions, "ATAN", StrictMath::atan);
    defineOfTwo(functions, "ATAN2", StrictMath::atan2);
    define(functions, "SINH", StrictMath::sinh);
    define(functions, "COSH", StrictMath::cosh);
    define(functions, "TANH", StrictMath::tanh);
    define(functions, "DEGREES", Math::toDegrees);
    define(functions, "RADIANS", Math::toRadians);
  }

  static void define(Functions functions, String name, DoubleUnaryOperator function) {
    functions
        .define(name, DOUBLE)
        .as(
            in -> {
              double[] values = in.doubles(0).values();
              return finite(name, in, row -> function.applyAsDouble(values[row]));
            });
  }

  static void defineOfTwo(Functions functions, String name, DoubleBinaryOperator function) {
    functions
        .define(name, DOUBLE, DOUBLE)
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
    return IntStream.range(0, in.count())
        .noneMatch(at -> in.get(at).get(row) instanceof Double value && !Double.isFinite(value));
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
