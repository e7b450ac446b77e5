package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.assertFails;
import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.cast;
import static dev.coppice.engine.expression.Sql.compare;
import static dev.coppice.engine.expression.Sql.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.kernel.number.LongQuotients;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.ProductChain;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Exact arithmetic against BigDecimal, near the edges of a long and of 38 digits. */
class ExactNumbersTest {
  private static final int ROUNDS = 3000;
  private static final int ROWS = 4;

  /** Two random columns, with garbage under their NULLs. */
  private static final class Sample {
    final Random random;
    final Sql.Input input = new Sql.Input();
    final Variable left;
    final Variable right;

    Sample(int seed) {
      random = new Random(new SplittableRandom(seed).nextLong());
      left = addColumn();
      right = addColumn();
    }

    DataType type() {
      int precision = random.nextBoolean() ? 38 : 1 + random.nextInt(38);
      return switch (random.nextInt(8)) {
        case 0 -> DataType.INTEGER;
        case 1 -> DataType.BIGINT;
        case 2 -> DataType.NUMBER;
        case 3, 4 -> DataType.decimal(precision, random.nextInt(precision + 1));
        default -> DataType.decimal(precision, random.nextInt(Math.min(4, precision) + 1));
      };
    }

    private Variable addColumn() {
      DataType declared = type();
      DataType working = declared.narrowedToScale(random.nextInt(2 * declared.scale() + 1));
      if (declared.isFloating()) {
        working = declared.narrowedToScale(random.nextInt(24));
      }
      int bits = 1 + random.nextInt(random.nextBoolean() ? 40 : 127);
      long[] highs = new long[ROWS];
      long[] lows = new long[ROWS];
      boolean[] nulls = new boolean[ROWS];
      for (int row = 0; row < ROWS; row++) {
        BigInteger units = units(bits, working.listed());
        int scale =
            working.isFloating() ? random.nextInt(random.nextBoolean() ? 20 : 70) : working.scale();
        while (!fits(new BigDecimal(units, scale), declared)) {
          units = units.divide(BigInteger.TEN);
        }
        if (working.isFloating()) {
          BigDecimal value = rounded(new BigDecimal(units, scale), working);
          units = WideVector.of(Vectors.of(working, List.of(value))).unscaled(0);
        }
        nulls[row] = random.nextInt(8) == 0;
        highs[row] = nulls[row] ? random.nextLong() : Decimals.highBits(units);
        lows[row] = nulls[row] ? random.nextLong() * random.nextInt(2) : units.longValue();
      }
      return input.add(declared, new WideVector(working, highs, lows, ROWS, nulls).narrowed());
    }

    private BigInteger units(int bits, DataType type) {
      BigInteger nudge = BigInteger.valueOf(random.nextInt(3) - 1L);
      BigInteger magnitude =
          switch (random.nextInt(24)) {
            case 0 -> BigInteger.ONE.shiftLeft(63).add(nudge);
            case 1 -> BigInteger.TEN.pow(type.precision()).subtract(BigInteger.ONE);
            case 2, 3 -> BigInteger.ONE.shiftLeft(bits).add(nudge);
            case 4, 5 -> BigInteger.TEN.pow(bits / 4).multiply(BigInteger.valueOf(5)).add(nudge);
            default -> new BigInteger(bits, random);
          };
      return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    List<BigDecimal> valuesOf(Expression expression) {
      return input.evaluate(expression).stream()
          .map(
              value ->
                  value == null
                      ? null
                      : Values.toNumber(value, DataType.NUMBER).stripTrailingZeros())
          .toList();
    }

    <T> List<T> expect(
        Expression first, Expression second, BiFunction<BigDecimal, BigDecimal, T> rule) {
      List<BigDecimal> lefts = valuesOf(first);
      List<BigDecimal> rights = valuesOf(second);
      return IntStream.range(0, ROWS)
          .mapToObj(
              row ->
                  lefts.get(row) == null || rights.get(row) == null
                      ? null
                      : rule.apply(lefts.get(row), rights.get(row)))
          .toList();
    }

    /** The results are those of the rule, rounded to the declared type; or else it overflows. */
    void check(Expression expression, Expression second, BinaryOperator<BigDecimal> rule) {
      DataType type = expression.type();
      List<BigDecimal> expected = expect(left, second, (a, b) -> rounded(rule.apply(a, b), type));
      if (expected.stream().allMatch(value -> value == null || fits(value, type))) {
        assertThat(valuesOf(expression)).as("%s", expression).isEqualTo(expected);
      } else {
        assertFails(() -> input.evaluate(expression), ErrorCode.OVERFLOW);
      }
    }
  }

  private static BigDecimal rounded(BigDecimal value, DataType type) {
    int places =
        type.isFloating() ? Math.max(10, 34 - value.precision() + value.scale()) : type.scale();
    return value.setScale(places, RoundingMode.HALF_UP).stripTrailingZeros();
  }

  /** With more digits than any type keeps or, for a NUMBER, with those of its quotients. */
  private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor, DataType type) {
    BigDecimal exact = dividend.divide(divisor, 200, RoundingMode.DOWN);
    int wholeDigits = exact.precision() - exact.scale();
    int places = Math.min(Math.max(10, 34 - wholeDigits), Math.max(16, 16 - wholeDigits));
    return type.isFloating() ? exact.setScale(places, RoundingMode.HALF_UP) : exact;
  }

  private static boolean fits(BigDecimal value, DataType type) {
    if (value.signum() != 0 && value.abs().compareTo(new BigDecimal("1e-130")) < 0) {
      return false;
    }
    return type.isDecimal()
        ? value.abs().compareTo(BigDecimal.TEN.pow(type.precision() - type.scale())) < 0
        : value.toBigInteger().bitLength() < (type.kind() == TypeKind.INTEGER ? 32 : 64);
  }

  private static void forSamples(Consumer<Sample> property) {
    for (int seed = 0; seed < ROUNDS; seed++) {
      try {
        property.accept(new Sample(seed));
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("seed " + seed + ": " + failure.getMessage(), failure);
      }
    }
  }

  @Test
  void sumsAndProductsAreExactOrOverflow() {
    forSamples(
        sample -> {
          sample.check(call("+", sample.left, sample.right), sample.right, BigDecimal::add);
          sample.check(call("-", sample.left, sample.right), sample.right, BigDecimal::subtract);
          sample.check(call("*", sample.left, sample.right), sample.right, BigDecimal::multiply);
          sample.check(call("-", sample.left), sample.left, (a, b) -> a.negate());
          sample.check(call("ABS", sample.left), sample.left, (a, b) -> a.abs());
        });
  }

  @Test
  void quotientsAndRemaindersAreExactOrFail() {
    forSamples(
        sample -> {
          Expression remainder = call("MOD", sample.left, sample.right);
          if (sample.expect(sample.left, sample.right, (a, b) -> b.signum()).contains(0)) {
            assertFails(() -> sample.input.evaluate(remainder), ErrorCode.DIVISION_BY_ZERO);
          } else {
            Expression ratio = call("/", sample.left, sample.right);
            sample.check(ratio, sample.right, (a, b) -> quotient(a, b, ratio.type()));
            Expression square = ProductChain.of((Call) call("*", ratio, sample.left));
            sample.check(square, sample.right, (a, b) -> quotient(a.multiply(a), b, square.type()));
            Expression back = ProductChain.of((Call) call("/", call("-", ratio), sample.right));
            sample.check(
                back, sample.right, (a, b) -> quotient(a.negate(), b.multiply(b), back.type()));
            Expression eighth = call("/", sample.left, 8);
            sample.check(
                eighth, sample.left, (a, b) -> quotient(a, BigDecimal.valueOf(8), eighth.type()));
            sample.check(remainder, sample.right, BigDecimal::remainder);
          }
        });
  }

  /** Halves, and the fractions nearest to them, are where a double's error would show. */
  @Test
  void placesGuessedByDoublesAreExact() {
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      int places = random.nextInt(Decimals.LONG_DIGITS + 1);
      BigInteger power = BigInteger.TEN.pow(places);
      long divisor =
          1 + random.nextLong(1L << random.nextInt(LongQuotients.SMALL_DIVISOR_BITS + 1));
      BigInteger by = BigInteger.valueOf(divisor);
      long rest = random.nextLong(divisor);
      if (by.gcd(power).equals(BigInteger.ONE)) {
        BigInteger nearHalf = BigInteger.valueOf(divisor / 2 + random.nextInt(2));
        rest = nearHalf.multiply(power.modInverse(by)).mod(by).longValue();
      } else if (round % 2 == 0) {
        long odd = 1 + 2 * random.nextLong(1L << places);
        long common = 1 + random.nextLong(1L << (LongQuotients.SMALL_DIVISOR_BITS - 1 - places));
        rest = odd * common;
        divisor = common << (places + 1);
      }
      rest *= random.nextBoolean() ? 1 : -1;
      divisor *= random.nextBoolean() ? 1 : -1;
      BigDecimal exact =
          BigDecimal.valueOf(rest)
              .divide(BigDecimal.valueOf(divisor), places, RoundingMode.HALF_UP);
      assertThat(LongQuotients.fraction(rest, divisor, power.longValue()))
          .as("%s / %s to %s places", rest, divisor, places)
          .isEqualTo(exact.unscaledValue().longValue());
    }
  }

  @Test
  void roundingAndCastsGoHalfAwayFromZero() {
    forSamples(
        sample -> {
          Variable value = sample.left;
          int places = sample.random.nextInt(50) - 25;
          sample.check(
              call("ROUND", value, places),
              value,
              (a, b) -> a.setScale(places, RoundingMode.HALF_UP));
          sample.check(
              call("TRUNC", value, places), value, (a, b) -> a.setScale(places, RoundingMode.DOWN));
          sample.check(call("FLOOR", value), value, (a, b) -> a.setScale(0, RoundingMode.FLOOR));
          sample.check(
              call("CEILING", value), value, (a, b) -> a.setScale(0, RoundingMode.CEILING));
          sample.check(cast(value, sample.type()), value, (a, b) -> a);
          sample.check(cast(cast(value, DataType.TEXT), sample.type()), value, (a, b) -> a);
          sample.check(
              cast(cast(value, DataType.DOUBLE), sample.type()),
              value,
              (a, b) -> BigDecimal.valueOf(a.doubleValue()));
          assertThat(sample.input.evaluate(cast(value, DataType.TEXT)))
              .isEqualTo(
                  sample.expect(
                      value, value, (a, b) -> Values.toText(Values.asDeclared(a, value.type()))));
        });
  }

  @Test
  void comparisonsAreExactAtAnyScales() {
    Map<Operator, IntPredicate> rules =
        Map.of(
            Operator.EQUAL, order -> order == 0,
            Operator.NOT_EQUAL, order -> order != 0,
            Operator.LESS, order -> order < 0,
            Operator.LESS_OR_EQUAL, order -> order <= 0,
            Operator.GREATER, order -> order > 0,
            Operator.GREATER_OR_EQUAL, order -> order >= 0);
    List<Operator> operators = rules.keySet().stream().sorted().toList();
    forSamples(
        sample -> {
          Variable source = sample.random.nextBoolean() ? sample.left : sample.right;
          Expression constant = new Literal(sample.input.evaluate(source).get(0), source.type());
          Operator operator = operators.get(sample.random.nextInt(operators.size()));
          for (Expression other : List.of(sample.right, constant)) {
            List<Boolean> expected =
                sample.expect(
                    sample.left, other, (a, b) -> rules.get(operator).test(a.compareTo(b)));
            sample.input.assertTruths(compare(sample.left, operator, other), expected);
            sample.input.assertTruths(compare(other, operator.mirrored(), sample.left), expected);
            sample.input.assertTruths(
                new InList(sample.left, List.of(other)),
                sample.expect(sample.left, other, (a, b) -> a.compareTo(b) == 0));
          }
        });
  }

  @Test
  void resultTypesFollowTheDialect() {
    Expression price = cast(1, DataType.decimal(12, 2));
    Expression bare = cast(1, DataType.NUMBER);
    assertThat(call("*", 1, 2).type()).isEqualTo(DataType.BIGINT);
    assertThat(call("+", price, 1).type()).isEqualTo(DataType.decimal(13, 2));
    assertThat(call("*", price, price).type()).isEqualTo(DataType.decimal(24, 4));
    assertThat(call("*", bare, bare).type()).isEqualTo(DataType.NUMBER);
    assertThat(text("/", 2, 3)).isEqualTo("0.6666666666666667");
    assertThat(call("SUM", 1).type()).isEqualTo(DataType.BIGINT);
    assertThat(call("SUM", 1L << 40).type()).isEqualTo(DataType.decimal(38, 0));
    assertThat(call("SUM", bare).type()).isEqualTo(DataType.NUMBER);
    assertThat(call("AVG", price).type()).isEqualTo(new DataType(TypeKind.NUMBER, 38, 16));
    assertFails(() -> call("SUM", "a"), ErrorCode.TYPE_MISMATCH, "SUM", "VARCHAR");
    assertFails(() -> call("*", "a", 1), ErrorCode.TYPE_MISMATCH, "(number, number)");
  }

  @Test
  void wholeNumbersInBareNumberColumnsRunAsLongs() {
    Sql.Input input = new Sql.Input();
    Variable key =
        input.add(
            DataType.NUMBER, Vectors.of(DataType.NUMBER.narrowedToScale(0), List.of(1L << 40)));
    Evaluator tripled =
        Sql.COMPILER.compile(call("*", key, cast(3, DataType.NUMBER)), input.layout());
    assertThat(((LongVector) tripled.evaluate(input.batch())).values()).containsExactly(3L << 40);
    Expression bound = call("+", key, new Parameter(0, DataType.decimal(3, 2)));
    assertThat(Sql.COMPILER.compile(bound, input.layout()).type().scale()).isEqualTo(1);
  }

  @Test
  void doublesNeverBecomeInfiniteOrNaN() {
    assertFails(call("*", 1e308, 10), ErrorCode.OVERFLOW);
    assertFails(call("/", 1.0, 0), ErrorCode.DIVISION_BY_ZERO);
    assertFails(call("SQRT", -1), ErrorCode.INVALID_ARGUMENT);
    assertThat(text("POWER", 2.0, 10)).isEqualTo("1024.0");
    assertThat(text("ROUND", -2.5)).isEqualTo("-3.0");
    assertThat(text("ROUND", 1.005, 2)).isEqualTo("1.01");
    Sql.Input input = new Sql.Input();
    Variable value = input.add(DataType.DOUBLE, -0.0, Double.NaN, null);
    input.assertTruths(compare(value, Operator.GREATER, 0), Arrays.asList(false, true, null));
    input.assertTruths(new InList(value, List.of(Sql.of(0))), Arrays.asList(true, false, null));
  }
}
