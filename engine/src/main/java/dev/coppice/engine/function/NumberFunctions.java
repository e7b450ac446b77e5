package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.DOUBLE;
import static dev.coppice.engine.function.ParameterType.EXACT;
import static dev.coppice.engine.function.ParameterType.INTEGER;
import static dev.coppice.engine.function.ParameterType.NUMBER;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.engine.function.ParameterType.WHOLE;
import static java.util.Objects.requireNonNull;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.number.DoubleArithmetic;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.NumberMask;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.engine.kernel.text.NlsParameters;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;

/** Functions of numbers that are exact for exact arguments, and numbers as text. */
final class NumberFunctions extends Functions.Family {
  /** Two to any greater power has over 38 digits. */
  private static final int GREATEST_EXACT_EXPONENT = 126;

  NumberFunctions() {
    define("ABS", EXACT)
        .returning(ArithmeticOperators::withEitherSign)
        .atScale(ExactTypes::largestScale)
        .fusedAs((in, type) -> in.get(0).value().greater(in.get(0).value().times(-1)))
        .as(in -> ExactArithmetic.multiply(in.get(0), ExactArithmetic.sign(in.get(0)), in.type()));

    define("SIGN", EXACT)
        .returning(DataType.INTEGER)
        .fusedAs((in, type) -> in.get(0).value().clamped(-1, 1))
        .as(in -> ExactArithmetic.sign(in.get(0)));

    define("POWER", EXACT, INTEGER)
        .returning(NumberFunctions::powerType)
        .as(NumberFunctions::power);
    define("POWER", DOUBLE, DOUBLE).as(in -> DoubleArithmetic.power(in.doubles(0), in.doubles(1)));
    alias("POW", "POWER");
    define("REMAINDER", EXACT, EXACT)
        .returning(ArithmeticOperators.fromBoth(ExactTypes::common))
        .atScale(ExactTypes::largestScale)
        .as(in -> in.mapToDecimal(row -> nearestRemainder(in.decimal(0, row), in.decimal(1, row))));

    defineRounding("ROUND", Rounding.NEAREST, COUNT);
    defineRounding("TRUNC", Rounding.TOWARDS_ZERO, COUNT);
    defineRounding("FLOOR", Rounding.FLOOR);
    defineRounding("CEIL", Rounding.CEILING);
    alias("CEILING", "CEIL");

    defineBits("BITAND", (left, right) -> left & right);
    defineBits("BITOR", (left, right) -> left | right);
    defineBits("BITXOR", (left, right) -> left ^ right);

    define("TO_NUMBER", PRINTABLE)
        .returning(DataType.NUMBER)
        .as(in -> Conversions.widen(in.get(0), in.type()));
    define("TO_NUMBER", PRINTABLE, TEXT)
        .optional(TEXT)
        .returning(DataType.NUMBER)
        .as(
            in -> {
              IntFunction<NumberMask> masks = masks(in);
              return in.mapToDecimal(row -> masks.apply(row).read(in.text(0, row)));
            });
    define("TO_CHAR", NUMBER, TEXT)
        .optional(TEXT)
        .returning(DataType.TEXT)
        .as(
            in -> {
              IntFunction<NumberMask> masks = masks(in);
              return in.mapToString(
                  row -> masks.apply(row).write((Number) requireNonNull(in.get(0).get(row))));
            });
  }

  private void defineRounding(String name, Rounding rounding, ParameterType... optional) {
    define(name, EXACT)
        .risingWith(0)
        .optional(optional)
        .returning(arguments -> ExactTypes.rounded(arguments.get(0).type(), placesKept(arguments)))
        .atScaleOf(NumberFunctions::placesKept)
        .fusedAs(Formulas.rounding(rounding))
        .as(in -> rounding.exact(in.get(0), places(in), in.nulls(), in.type()));
    define(name, DOUBLE)
        .risingWith(0)
        .optional(optional)
        .fusedAs(Formulas.roundingDoubles(rounding))
        .as(
            in -> {
              double[] values = in.doubles(0).values();
              long[] places = places(in);
              return RealFunctions.finite(
                  name, in, row -> rounding.approximate(values[row], places[row]));
            });
  }

  private void defineBits(String name, LongBinaryOperator operator) {
    define(name, WHOLE, WHOLE)
        .as(
            in -> {
              long[] lefts = in.longs(0);
              long[] rights = in.longs(1);
              return in.mapToLong(row -> operator.applyAsLong(lefts[row], rights[row]));
            });
  }

  private static IntFunction<NumberMask> masks(KernelArguments in) {
    return in.prepared(
        1, row -> new NumberMask(in.string(1, row), NlsParameters.of(in.optionalString(2, row))));
  }

  private static long[] places(KernelArguments in) {
    return in.count() > 1 ? in.longs(1) : new long[in.size()];
  }

  private static int placesKept(List<Argument> arguments) {
    int scale = arguments.get(0).type().scale();
    if (arguments.size() == 1) {
      return 0;
    }
    return arguments.get(1).literal() instanceof Long places
        ? (int) Math.max(0, Math.min(scale, places))
        : scale;
  }

  /** Exact if the exponent is a literal, and no base can give more digits than a product keeps. */
  private static DataType powerType(List<Argument> arguments) {
    if (!(arguments.get(1).literal() instanceof Long literal)
        || literal < 1
        || literal > GREATEST_EXACT_EXPONENT) {
      return DataType.DOUBLE;
    }
    int exponent = literal.intValue();
    DataType base = arguments.get(0).type().listed();
    int places = base.scale() * exponent;
    int digits =
        arguments.get(0).literal() instanceof Number value
            ? Values.toNumber(value, base).pow(exponent).toBigInteger().abs().toString().length()
                + places
            : base.precision() * exponent;
    return digits <= DataType.MAX_PRECISION && places <= DataType.QUOTIENT_PLACES
        ? arguments.get(0).type().isFloating()
            ? DataType.NUMBER
            : new DataType(base.dropsZeros() ? TypeKind.NUMBER : TypeKind.DECIMAL, digits, places)
        : DataType.DOUBLE;
  }

  private static Vector power(KernelArguments in) {
    Vector base = in.get(0);
    if (in.type().kind() == TypeKind.DOUBLE) {
      return DoubleArithmetic.power(
          (DoubleVector) Conversions.widen(base, in.type()),
          (DoubleVector) Conversions.widen(in.get(1), in.type()));
    }
    Vector power = base;
    for (long factors = 1; factors < in.longs(1)[0]; factors++) {
      power =
          ExactArithmetic.multiply(
              power, base, DataType.widestDecimal(power.type().scale() + base.type().scale()));
    }
    return Conversions.widen(power, in.type());
  }

  /** What is left from the nearest multiple; of two, from the even one. */
  private static BigDecimal nearestRemainder(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw NumericRange.divisionByZero(Values.toSql(dividend));
    }
    return dividend.subtract(dividend.divide(divisor, 0, RoundingMode.HALF_EVEN).multiply(divisor));
  }
}
