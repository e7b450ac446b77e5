package dev.coppice.engine.function;

import static dev.coppice.engine.function.Accepts.COUNT;
import static dev.coppice.engine.function.Accepts.DOUBLE;
import static dev.coppice.engine.function.Accepts.EXACT;

import dev.coppice.engine.kernel.DoubleArithmetic;
import dev.coppice.engine.kernel.ExactArithmetic;
import dev.coppice.engine.kernel.Rounding;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.storage.type.DataType;
import java.util.List;

/** Functions of numbers. */
final class NumberFunctions {
  private NumberFunctions() {}

  static void register(Functions functions) {
    functions
        .define("ABS", EXACT)
        .returning(Arithmetic::withEitherSign)
        .atScale(ExactTypes::largestScale)
        .as(in -> ExactArithmetic.multiply(in.get(0), ExactArithmetic.sign(in.get(0)), in.type()));
    functions.define("ABS", DOUBLE).as(ofDouble("ABS", (value, row) -> Math.abs(value)));
    functions
        .define("SIGN", EXACT)
        .returning(DataType.INTEGER)
        .as(in -> ExactArithmetic.sign(in.get(0)));
    functions.define("SIGN", DOUBLE).as(ofDouble("SIGN", (value, row) -> Math.signum(value)));
    functions.define("SQRT", DOUBLE).as(ofDouble("SQRT", (value, row) -> Math.sqrt(value)));
    functions
        .define("POWER", DOUBLE, DOUBLE)
        .as(in -> DoubleArithmetic.power(in.doubles(0), in.doubles(1)));

    defineRounding(functions, "ROUND", Rounding.NEAREST, COUNT);
    defineRounding(functions, "TRUNC", Rounding.TOWARDS_ZERO, COUNT);
    defineRounding(functions, "FLOOR", Rounding.FLOOR);
    defineRounding(functions, "CEIL", Rounding.CEILING);
    functions.alias("CEILING", "CEIL");
  }

  private static void defineRounding(
      Functions functions, String name, Rounding rounding, Accepts... optional) {
    functions
        .define(name, EXACT)
        .risingWith(0)
        .optional(optional)
        .returning(NumberFunctions::roundedType)
        .atScale(ExactTypes::largestScale)
        .as(in -> rounding.exact(in.get(0), places(in), in.nulls(), in.type()));
    functions
        .define(name, DOUBLE)
        .risingWith(0)
        .optional(optional)
        .as(
            in -> {
              long[] places = places(in);
              return ofDouble(name, (value, row) -> rounding.approximate(value, places[row]))
                  .apply(in);
            });
  }

  private static long[] places(Operands in) {
    return in.count() > 1 ? in.longs(1) : new long[in.size()];
  }

  private static DataType roundedType(List<Argument> arguments) {
    DataType operand = arguments.get(0).type();
    if (arguments.size() == 1) {
      return ExactTypes.rounded(operand, 0);
    }
    return ExactTypes.rounded(
        operand, arguments.get(1).literal() instanceof Long places ? places : operand.scale());
  }

  /** A function of the first argument that must be finite wherever that is. */
  private static Kernel ofDouble(String name, DoubleStep step) {
    return in -> {
      double[] values = in.doubles(0).values();
      return in.mapToDouble(
          row -> {
            double result = step.apply(values[row], row);
            if (!Double.isFinite(result) && Double.isFinite(values[row])) {
              throw DoubleArithmetic.notFinite(name + " of " + values[row], result);
            }
            return result;
          });
    };
  }

  private interface DoubleStep {
    double apply(double value, int row);
  }
}
