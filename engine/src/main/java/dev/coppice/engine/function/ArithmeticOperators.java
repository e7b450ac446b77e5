package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.DOUBLE;
import static dev.coppice.engine.function.ParameterType.EXACT;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_DIVISOR;

import dev.coppice.engine.fusion.Quotient;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.number.DoubleArithmetic;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.Fraction.Operator;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Monotonicity;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators on numbers, and MOD. With a DOUBLE on either side they work in DOUBLE. */
final class ArithmeticOperators extends Functions.Family {
  ArithmeticOperators() {
    define("+", EXACT, EXACT)
        .risingWith(0)
        .risingWith(1)
        .returning(fromBoth(ExactTypes::sum))
        .atScale(ExactTypes::largestScale)
        .fusedAs(Formulas.atCommonScale(Register::plus))
        .as(in -> ExactArithmetic.add(in.get(0), in.get(1), in.type()));
    define("-", EXACT, EXACT)
        .risingWith(0)
        .fallingWith(1)
        .returning(fromBoth(ExactTypes::sum))
        .atScale(ExactTypes::largestScale)
        .fusedAs(Formulas.atCommonScale(Register::minus))
        .as(in -> ExactArithmetic.subtract(in.get(0), in.get(1), in.type()));
    define("*", EXACT, EXACT)
        .following(0, arguments -> scaledBy(arguments.get(1)))
        .following(1, arguments -> scaledBy(arguments.get(0)))
        .returning(fromBoth(ExactTypes::product))
        .atScale(operands -> operands.get(0).scale() + operands.get(1).scale())
        .fusedAs(ArithmeticOperators::fusedProduct)
        .as(in -> ExactArithmetic.multiply(in.get(0), in.get(1), in.type()));
    define("/", EXACT, EXACT)
        .following(0, arguments -> scaledBy(arguments.get(1)))
        .returning(fromBoth(ExactTypes::quotient))
        .atScaleOf(ArithmeticOperators::placesOfQuotient)
        .fusedAs(ArithmeticOperators::fusedQuotient)
        .as(ArithmeticOperators::divide);
    define(StandardFunction.PRODUCT_CHAIN.sqlName(), TEXT, EXACT)
        .repeatingLast()
        .followingAny(ArithmeticOperators::followingFactor)
        .returning(DataType.NUMBER)
        .fusedAs(ArithmeticOperators::fusedChain)
        .as(ArithmeticOperators::chain);
    define("MOD", EXACT, EXACT)
        .with(FAILS_ON_DIVISOR)
        .returning(fromBoth(ExactTypes::common))
        .atScale(ExactTypes::largestScale)
        .fusedAs(ArithmeticOperators::fusedRemainder)
        .as(in -> ExactArithmetic.remainder(in.get(0), in.get(1), in.type()));
    define("-", EXACT)
        .fallingWith(0)
        .returning(ArithmeticOperators::withEitherSign)
        .atScale(ExactTypes::largestScale)
        .fusedAs((in, type) -> in.get(0).value().times(-1))
        .as(ArithmeticOperators::negate);

    // These keep no order: NaN stays the greatest DOUBLE when it is negated.
    define("+", DOUBLE, DOUBLE)
        .fusedAs(Formulas.ofDoubles("+"))
        .as(in -> DoubleArithmetic.add(in.doubles(0), in.doubles(1)));
    define("-", DOUBLE, DOUBLE)
        .fusedAs(Formulas.ofDoubles("-"))
        .as(in -> DoubleArithmetic.subtract(in.doubles(0), in.doubles(1)));
    define("*", DOUBLE, DOUBLE)
        .fusedAs(Formulas.ofDoubles("*"))
        .as(in -> DoubleArithmetic.multiply(in.doubles(0), in.doubles(1)));
    define("/", DOUBLE, DOUBLE)
        .fusedAs(Formulas.ofDoubles("/"))
        .as(in -> DoubleArithmetic.divide(in.doubles(0), in.doubles(1)));
    define("MOD", DOUBLE, DOUBLE)
        .with(FAILS_ON_DIVISOR)
        .as(in -> DoubleArithmetic.remainder(in.doubles(0), in.doubles(1)));
    define("-", DOUBLE)
        .fusedAs((in, type) -> in.get(0).mapped("-%s"))
        .as(in -> in.mapToDouble(row -> -in.doubles(0).values()[row]));
  }

  /** A constant such as 100 or 8 has an exact reciprocal, and a product is quicker. */
  private static int placesOfQuotient(List<Argument> operands) {
    BigDecimal reciprocal = reciprocalOf(operands.get(1).literal());
    return reciprocal == null
        ? DataType.MAX_PRECISION
        : operands.get(0).type().scale() + reciprocal.scale();
  }

  private static @Nullable BigDecimal reciprocalOf(@Nullable Object divisor) {
    BigDecimal number =
        divisor == null ? BigDecimal.ZERO : Values.toNumber(divisor, DataType.NUMBER);
    if (number.signum() == 0) {
      return null;
    }
    BigDecimal reciprocal = BigDecimal.ONE.divide(number, MathContext.DECIMAL64);
    return reciprocal.multiply(number).compareTo(BigDecimal.ONE) == 0
            && reciprocal.precision() - reciprocal.scale() <= Decimals.LONG_DIGITS
        ? reciprocal.setScale(Math.max(0, reciprocal.scale()), RoundingMode.UNNECESSARY)
        : null;
  }

  private static Vector divide(KernelArguments in) {
    BigDecimal reciprocal =
        in.type().scale() < DataType.QUOTIENT_PLACES ? reciprocalOf(in.get(1).get(0)) : null;
    return reciprocal == null
        ? ExactArithmetic.divide(in.get(0), in.get(1), in.type())
        : ExactArithmetic.multiply(
            in.get(0), Vectors.repeat(Values.typeOf(reciprocal), reciprocal, in.size()), in.type());
  }

  private static @Nullable Register fusedProduct(List<Term> in, DataType type) {
    boolean isExact = type.scale() == in.get(0).type().scale() + in.get(1).type().scale();
    return isExact ? in.get(0).value().times(in.get(1).value()) : null;
  }

  private static @Nullable Register fusedQuotient(List<Term> in, DataType type) {
    BigDecimal reciprocal = reciprocalOf(in.get(1).constant());
    int scale = in.get(0).type().scale();
    if (reciprocal != null
        && type.scale() == scale + reciprocal.scale()
        && reciprocal.precision() <= Decimals.LONG_DIGITS) {
      Register dividend = in.get(0).value();
      return dividend.times(
          dividend.program().literal(reciprocal.unscaledValue().longValueExact()));
    }
    return Quotient.of(
        in.get(0).value(), in.get(1).value(), scale - in.get(1).type().scale(), type.scale());
  }

  private static @Nullable Register fusedChain(List<Term> in, DataType type) {
    if (!(in.get(0).constant() instanceof String operators) || !operators.matches("\\*[*/]*")) {
      return null;
    }
    Register dividend = in.get(1).value();
    Register divisor = dividend.program().literal(1);
    int scale = in.get(1).type().scale();
    for (int at = 1; at < operators.length(); at++) {
      Term factor = in.get(at + 1);
      boolean multiplies = operators.charAt(at) == '*';
      dividend = multiplies ? dividend.times(factor.value()) : dividend;
      divisor = multiplies ? divisor : divisor.times(factor.value());
      scale += multiplies ? factor.type().scale() : -factor.type().scale();
    }
    return Quotient.of(dividend, divisor, scale, type.scale());
  }

  /** The JIT turns a division by a literal into a multiplication. */
  private static @Nullable Register fusedRemainder(List<Term> in, DataType type) {
    Register dividend = in.get(0).value();
    return type.scale() == 0 && in.get(1).constant() instanceof Long divisor
        ? dividend.remainder(dividend.program().literal(divisor))
        : Formulas.atCommonScale(Register::remainder).apply(in, type);
  }

  private static Vector chain(KernelArguments in) {
    List<Vector> factors = IntStream.range(1, in.count()).mapToObj(in::get).toList();
    List<Operator> operators =
        in.string(0, 0).chars().mapToObj(ArithmeticOperators::operator).toList();
    return ExactArithmetic.chain(factors, operators, in.nulls(), in.type());
  }

  private static Operator operator(int sign) {
    return sign == '*'
        ? Operator.MULTIPLY
        : sign == '/' ? Operator.DIVIDE : Operator.DIVIDE_DIVISOR;
  }

  /** A chain follows a factor that multiplies it, if all the others are literals. */
  private static Monotonicity followingFactor(List<Argument> arguments, int position) {
    boolean rises = true;
    for (int at = 1; at < arguments.size(); at++) {
      Monotonicity effect = at == position ? Monotonicity.NEVER_FALLS : scaledBy(arguments.get(at));
      if (effect == Monotonicity.NEITHER) {
        return effect;
      }
      rises ^= effect == Monotonicity.NEVER_RISES;
    }
    boolean multiplies =
        arguments.get(0).literal() instanceof String operators
            && operators.length() == arguments.size() - 1
            && operators.startsWith("*", position - 1);
    return !multiplies
        ? Monotonicity.NEITHER
        : rises ? Monotonicity.NEVER_FALLS : Monotonicity.NEVER_RISES;
  }

  private static Monotonicity scaledBy(Argument factor) {
    if (!(factor.literal() instanceof Number number)) {
      return Monotonicity.NEITHER;
    }
    return number.doubleValue() < 0 ? Monotonicity.NEVER_RISES : Monotonicity.NEVER_FALLS;
  }

  /** The least INTEGER has no positive twin, so integers widen. */
  static DataType withEitherSign(List<Argument> arguments) {
    DataType operand = arguments.get(0).type();
    return operand.isInteger() ? DataType.BIGINT : operand;
  }

  static Vector negate(KernelArguments in) {
    Vector zeros = new LongVector(in.type(), new long[in.size()], in.size(), null);
    return ExactArithmetic.subtract(zeros, in.get(0), in.type());
  }

  static Function<List<Argument>, DataType> fromBoth(BinaryOperator<DataType> rule) {
    return arguments -> rule.apply(arguments.get(0).type(), arguments.get(1).type());
  }
}
