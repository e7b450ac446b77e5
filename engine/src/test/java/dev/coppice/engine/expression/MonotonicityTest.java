package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.cast;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.FunctionLibrary.Monotonicity;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tries every function on ascending columns, and checks whatever it claims of their order. */
class MonotonicityTest {
  private static final FunctionLibrary LIBRARY = BuiltinFunctions.LIBRARY;
  private static final DataType MONEY = DataType.decimal(12, 3);
  private static final LocalDate DAY = LocalDate.of(2024, 1, 31);
  private static final List<Object> OTHERS =
      List.of(
          0L,
          1L,
          2L,
          -1L,
          new BigDecimal("-0.5"),
          2.5,
          DAY,
          DAY.atTime(12, 0),
          Period.ofMonths(1),
          Period.ofDays(3),
          Duration.ofHours(5),
          "YEAR",
          "ISOYEAR",
          "EPOCH",
          "MONTH",
          "WEEK",
          "HOUR",
          "DAY",
          "CC",
          "IYYY",
          "Q",
          "WW",
          "W",
          "IW",
          "MI",
          "MONDAY",
          "YYYY-MM",
          "YYYY\"Q\"Q",
          "YYYYMMDD HH24:MI",
          "IYYY-IW",
          "YYYY-IW",
          "YYYY WW",
          "YYYYDDD",
          "J",
          "FMYYYY-MM",
          "YY-MM",
          "YYYY-MON",
          "YYYYMMDD HH");
  private static final List<DataType> TYPES =
      List.of(
          DataType.INTEGER,
          MONEY,
          DataType.DOUBLE,
          DataType.DATE,
          DataType.TIMESTAMP,
          DataType.TEXT,
          DataType.varchar(2),
          DataType.BOOLEAN);

  private final Random random = new Random(5);
  private final Set<String> checked = new HashSet<>();

  @Test
  void numbers() {
    checkAll(DataType.INTEGER, () -> random.nextLong(-40, 40));
    checkAll(MONEY, () -> BigDecimal.valueOf(random.nextLong(-20_000, 20_000), 3));
    List<Double> odd =
        List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0);
    checkAll(
        DataType.DOUBLE,
        () -> random.nextInt(20) == 0 ? odd.get(random.nextInt(4)) : random.nextGaussian() * 9);
    assertThat(checked)
        .contains("+", "-", "*", "/", "FLOOR", "CEIL", "ROUND", "TRUNC", "GREATEST", "CAST");
  }

  @Test
  void dates() {
    checkAll(DataType.DATE, () -> LocalDate.of(1999, 12, 1).plusDays(random.nextInt(430)));
    assertThat(checked)
        .contains(
            "+",
            "-",
            "TRUNC",
            "DATE_TRUNC",
            "EXTRACT",
            "YEAR",
            "TO_CHAR",
            "ADD_MONTHS",
            "LAST_DAY",
            "DATEADD",
            "CAST");
  }

  @Test
  void timestamps() {
    checkAll(
        DataType.TIMESTAMP,
        () -> LocalDateTime.of(1999, 12, 20, 0, 0).plusMinutes(random.nextInt(80 * 1440)));
    assertThat(checked)
        .contains("+", "TRUNC", "DATE_TRUNC", "TO_CHAR", "DATEDIFF", "CAST")
        .doesNotContain("ADD_MONTHS", "LAST_DAY");
  }

  @Test
  void texts() {
    checkAll(
        DataType.TEXT,
        () ->
            random
                .ints(random.nextInt(4), 0, 4)
                .mapToObj(List.of(" ", "a", "Z", "😀")::get)
                .collect(Collectors.joining()));
    assertThat(checked).contains("SUBSTR", "SUBSTRING", "LEFT", "CAST");
  }

  private void checkAll(DataType type, Supplier<Object> values) {
    Sql.Input input = new Sql.Input();
    Variable column =
        input.add(type, Stream.generate(values).limit(600).sorted(Values::compare).toArray());
    for (DataType target : TYPES) {
      check("CAST", input, () -> cast(column, target), 0);
    }
    LIBRARY
        .functions()
        .forEach(
            (name, function) -> {
              if (!function.is(FunctionTrait.STABLE) && !function.is(FunctionTrait.AGGREGATE)) {
                check(name, input, () -> call(name, column), 0);
                for (Object other : OTHERS) {
                  check(name, input, () -> call(name, column, other), 0);
                  check(name, input, () -> call(name, other, column), 1);
                  check(name, input, () -> call(name, column, other, 2), 0);
                  check(name, input, () -> call(name, other, 1, column), 2);
                  check(name, input, () -> call(name, other, DAY, column), 2);
                  check(name, input, () -> call(name, other, column, DAY), 1);
                }
              }
            });
  }

  private void check(String name, Sql.Input input, Supplier<Expression> attempt, int operand) {
    Expression expression;
    Monotonicity claim;
    List<Object> results;
    try {
      expression = attempt.get();
      claim = LIBRARY.monotonicity(expression, operand);
      if (claim == Monotonicity.NEITHER) {
        return;
      }
      results = input.evaluate(expression);
    } catch (CoppiceException refused) {
      return; // Nothing is claimed of a call that fails.
    }
    Comparator<Object> ascending = Values::compare;
    assertThat(results)
        .as("%s", expression)
        .doesNotContainNull()
        .isSortedAccordingTo(claim == Monotonicity.NEVER_FALLS ? ascending : ascending.reversed());
    checked.add(name);
  }
}
