package dev.coppice.engine.function;

import static dev.coppice.engine.function.Accepts.DOUBLE;
import static dev.coppice.engine.function.Accepts.EXACT;

import dev.coppice.engine.kernel.DoubleArithmetic;
import dev.coppice.engine.kernel.ExactArithmetic;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Monotony;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Vector;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** The operators on numbers, and MOD. With a DOUBLE on either side they work in DOUBLE. */
final class Arithmetic {
  private Arithmetic() {}

  static void register(Functions functions) {
    functions
        .define("+", EXACT, EXACT)
        .risingWith(0)
        .risingWith(1)
        .returning(fromBoth(ExactTypes::sum))
        .atScale(ExactTypes::largestScale)
        .as(in -> ExactArithmetic.add(in.get(0), in.get(1), in.type()));
    functions
        .define("-", EXACT, EXACT)
        .risingWith(0)
        .fallingWith(1)
        .returning(fromBoth(ExactTypes::sum))
        .atScale(ExactTypes::largestScale)
        .as(in -> ExactArithmetic.subtract(in.get(0), in.get(1), in.type()));
    functions
        .define("*", EXACT, EXACT)
        .following(0, arguments -> scaledBy(arguments.get(1)))
        .following(1, arguments -> scaledBy(arguments.get(0)))
        .returning(fromBoth(ExactTypes::product))
        .atScale(operands -> operands.get(0).scale() + operands.get(1).scale())
        .as(in -> ExactArithmetic.multiply(in.get(0), in.get(1), in.type()));
    functions
        .define("/", EXACT, EXACT)
        .following(0, arguments -> scaledBy(arguments.get(1)))
        .returning(fromBoth(ExactTypes::quotient))
        .as(in -> ExactArithmetic.divide(in.get(0), in.get(1), in.type()));
    functions
        .define("MOD", EXACT, EXACT)
        .returning(fromBoth((left, right) -> left.commonWith(right).orElseThrow()))
        .atScale(ExactTypes::largestScale)
        .as(in -> ExactArithmetic.remainder(in.get(0), in.get(1), in.type()));
    functions
        .define("-", EXACT)
        .fallingWith(0)
        .returning(Arithmetic::withEitherSign)
        .atScale(ExactTypes::largestScale)
        .as(Arithmetic::negate);

    // These keep no order: NaN stays the greatest DOUBLE when it is negated.
    functions
        .define("+", DOUBLE, DOUBLE)
        .as(in -> DoubleArithmetic.add(in.doubles(0), in.doubles(1)));
    functions
        .define("-", DOUBLE, DOUBLE)
        .as(in -> DoubleArithmetic.subtract(in.doubles(0), in.doubles(1)));
    functions
        .define("*", DOUBLE, DOUBLE)
        .as(in -> DoubleArithmetic.multiply(in.doubles(0), in.doubles(1)));
    functions
        .define("/", DOUBLE, DOUBLE)
        .as(in -> DoubleArithmetic.divide(in.doubles(0), in.doubles(1)));
    functions
        .define("MOD", DOUBLE, DOUBLE)
        .as(in -> DoubleArithmetic.remainder(in.doubles(0), in.doubles(1)));
    functions.define("-", DOUBLE).as(in -> in.mapToDouble(row -> -in.doubles(0).values()[row]));
  }

  private static Monotony scaledBy(Argument factor) {
    if (!(factor.literal() instanceof Number number)) {
      return Monotony.NEITHER;
    }
    return number.doubleValue() < 0 ? Monotony.NEVER_RISES : Monotony.NEVER_FALLS;
  }

  /** The least INTEGER has no positive twin, so integers widen. */
  static DataType withEitherSign(List<Argument> arguments) {
    DataType operand = arguments.get(0).type();
    return operand.isInteger() ? DataType.BIGINT : operand;
  }

  static Vector negate(Operands in) {
    Vector zeros = new LongVector(in.type(), new long[in.size()], in.size(), null);
    return ExactArithmetic.subtract(zeros, in.get(0), in.type());
  }

  private static Function<List<Argument>, DataType> fromBoth(BinaryOperator<DataType> rule) {
    return arguments -> rule.apply(arguments.get(0).type(), arguments.get(1).type());
  }
}
