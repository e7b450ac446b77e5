package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.cast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The loops for 128-bit numbers and for doubles, against {@link BigDecimal}. */
class WideNumbersTest {
  private static final int SIZE = 20_000;
  private static final DataType QUOTIENT = DataType.decimal(38, 16);

  private final Random random = new Random(3);
  private final Sql.Input input = new Sql.Input();

  @Test
  void productsAndQuotientsPassThrough256Bits() {
    List<BigDecimal> lefts = Stream.generate(() -> decimal(1, 88)).limit(SIZE).toList();
    List<BigDecimal> rights = Stream.generate(() -> decimal(20, 88)).limit(SIZE).toList();
    Variable left = input.add(QUOTIENT, lefts.toArray());
    Variable right = input.add(QUOTIENT, rights.toArray());
    assertRows(
        call("*", left, right),
        row -> lefts.get(row).multiply(rights.get(row)).setScale(16, RoundingMode.HALF_UP));
    assertRows(
        call("/", left, right),
        row -> lefts.get(row).divide(rights.get(row), 16, RoundingMode.HALF_UP));
  }

  @Test
  void theLargestOperandsDivide() {
    List<BigDecimal> lefts = Stream.generate(() -> decimal(100, 126)).limit(SIZE).toList();
    List<BigDecimal> rights = Stream.generate(() -> decimal(55, 126)).limit(SIZE).toList();
    assertRows(
        call("/", input.add(QUOTIENT, lefts.toArray()), input.add(QUOTIENT, rights.toArray())),
        row -> lefts.get(row).divide(rights.get(row), 16, RoundingMode.HALF_UP));
  }

  @Test
  void decimalsBecomeTheNearestDouble() {
    List<BigDecimal> values = Stream.generate(() -> decimal(1, 126)).limit(SIZE).toList();
    assertRows(
        cast(input.add(QUOTIENT, values.toArray()), DataType.DOUBLE),
        row -> Double.valueOf(values.get(row).toString()));
  }

  @Test
  void doublesRoundAsTheyAreWritten() {
    List<Double> values =
        Stream.generate(
                () -> {
                  double value =
                      Double.parseDouble(
                          random.nextLong(-99_999, 99_999) + "e" + random.nextInt(-6, 9));
                  return value + Math.ulp(value) * random.nextInt(-1, 2);
                })
            .limit(SIZE)
            .toList();
    Variable column = input.add(DataType.DOUBLE, values.toArray());
    for (int places : List.of(1, 2, 3, 5)) {
      assertRows(
          call("ROUND", column, places),
          row ->
              BigDecimal.valueOf(values.get(row))
                  .setScale(places, RoundingMode.HALF_UP)
                  .doubleValue());
      assertRows(
          call("TRUNC", column, places),
          row ->
              BigDecimal.valueOf(values.get(row))
                  .setScale(places, RoundingMode.DOWN)
                  .doubleValue());
    }
  }

  @Test
  void inComparesBothHalves() {
    BigDecimal half = new BigDecimal(BigInteger.ONE.shiftLeft(64));
    BigDecimal one = BigDecimal.ONE;
    BigDecimal ten = BigDecimal.TEN;
    Variable column =
        input.add(DataType.decimal(38, 0), one, half.add(one), ten, half.add(ten), null);
    input.assertTruths(
        new InList(column, List.of(Sql.of(1), Sql.of(half.add(ten)))),
        Arrays.asList(true, false, false, true, null));
  }

  private void assertRows(Expression expression, IntFunction<Object> expected) {
    List<Object> actual = input.evaluate(expression);
    for (int row = 0; row < SIZE; row++) {
      assertThat(actual.get(row))
          .as("row %s of %s", row, expression)
          .isEqualTo(expected.apply(row));
    }
  }

  /** Long runs of equal bits are what makes long division correct its guesses. */
  private BigDecimal decimal(int leastBits, int mostBits) {
    int bits = random.nextInt(leastBits, mostBits + 1);
    BigInteger units =
        switch (random.nextInt(3)) {
          case 0 ->
              BigInteger.ONE
                  .shiftLeft(bits)
                  .subtract(BigInteger.ONE)
                  .clearBit(random.nextInt(bits));
          case 1 -> BigInteger.ONE.shiftLeft(random.nextInt(bits));
          default -> new BigInteger(bits, random);
        };
    BigDecimal magnitude = new BigDecimal(units.setBit(bits - 1), 16);
    return random.nextBoolean() ? magnitude : magnitude.negate();
  }
}
