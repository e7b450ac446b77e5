package dev.coppice.engine.expression;

import static dev.coppice.engine.expression.Sql.assertFails;
import static dev.coppice.engine.expression.Sql.call;
import static dev.coppice.engine.expression.Sql.cast;
import static dev.coppice.engine.expression.Sql.compare;
import static dev.coppice.engine.expression.Sql.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Dates against java.time, and Oracle's masks. */
class DatesTest {
  private static final LocalDate FIRST = LocalDate.of(1, 1, 1);
  private static final LocalDate LAST = LocalDate.of(9999, 12, 31);

  private final Sql.Input input = new Sql.Input();

  @Test
  void everyDayHasTheCalendarsParts() {
    for (long day = FIRST.toEpochDay(); day <= LAST.toEpochDay(); day++) {
      LocalDate date = LocalDate.of(Days.year(day), Days.month(day), Days.dayOfMonth(day));
      assertThat(date.toEpochDay()).isEqualTo(day);
    }
  }

  @Test
  void functionsAgreeWithJavaTime() {
    Random random = new Random(1);
    int size = 5000;
    long[] micros = new long[size];
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = random.nextInt(10) == 0;
      micros[row] =
          nulls[row]
              ? random.nextLong()
              : random.nextLong(
                  -700_000 * Values.MICROS_PER_DAY, 2_900_000 * Values.MICROS_PER_DAY);
    }
    Variable time =
        input.add(DataType.TIMESTAMP, new LongVector(DataType.TIMESTAMP, micros, size, nulls));
    Expression day = cast(time, DataType.DATE);
    String mask = "YYYYMMDD\"T\"HH24:MI:SS.FF";
    Map<Expression, Function<LocalDateTime, Object>> rules = new LinkedHashMap<>();
    rules.put(call("QUARTER", time), t -> t.getLong(IsoFields.QUARTER_OF_YEAR));
    rules.put(call("EXTRACT", "YEAR", day), t -> (long) t.getYear());
    rules.put(call("EXTRACT", "HOUR", time), t -> (long) t.getHour());
    rules.put(call("EXTRACT", "MINUTE", time), t -> (long) t.getMinute());
    rules.put(call("+", Period.ofMonths(13), day), t -> t.toLocalDate().plusMonths(13));
    rules.put(call("-", time, call("*", 7, Period.ofMonths(1))), t -> t.minusMonths(7));
    rules.put(call("-", day, 45), t -> t.toLocalDate().minusDays(45));
    rules.put(call("+", day, Duration.ofMinutes(90)), t -> t.toLocalDate().atTime(1, 30));
    rules.put(call("+", time, Period.ofDays(2)), t -> t.plusDays(2));
    rules.put(call("-", time, call("/", 1, 24)), t -> t.minusHours(1));
    rules.put(call("-", day, FIRST), t -> ChronoUnit.DAYS.between(FIRST, t));
    rules.put(call("TRUNC", time, "Q"), t -> t.toLocalDate().with(IsoFields.DAY_OF_QUARTER, 1));
    rules.put(call("TRUNC", day, "mm"), t -> t.toLocalDate().withDayOfMonth(1));
    rules.put(call("TRUNC", day, "IW"), t -> t.toLocalDate().with(DayOfWeek.MONDAY));
    rules.put(
        call("TRUNC", day, "DAY"),
        t -> t.toLocalDate().with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY)));
    rules.put(call("TRUNC", time, "HH"), t -> t.truncatedTo(ChronoUnit.HOURS));
    rules.put(call("ROUND", time), t -> t.plusHours(12).toLocalDate());
    rules.put(call("ROUND", day, "YYYY"), t -> t.toLocalDate().plusMonths(6).withDayOfYear(1));
    rules.put(cast(day, DataType.TEXT), t -> t.toLocalDate().toString());
    rules.put(cast(cast(time, DataType.TEXT), DataType.TIMESTAMP), t -> t);
    rules.put(call("TO_TIMESTAMP", call("TO_CHAR", time, mask), mask), t -> t);
    List<Object> times = input.evaluate(time);
    rules.forEach(
        (expression, rule) ->
            assertThat(input.evaluate(expression))
                .as("%s", expression)
                .isEqualTo(
                    times.stream()
                        .map(t -> t == null ? null : rule.apply((LocalDateTime) t))
                        .toList()));
  }

  @Test
  void aDateComparesWithATimestampAsMidnight() {
    Variable day = input.add(DataType.DATE, FIRST, FIRST.plusDays(1), null);
    LocalDateTime justAfter = FIRST.atStartOfDay().plusNanos(1000);
    input.assertTruths(
        compare(day, Operator.GREATER_OR_EQUAL, justAfter), Arrays.asList(false, true, null));
    input.assertTruths(
        compare(day, Operator.EQUAL, FIRST.atStartOfDay()), Arrays.asList(true, false, null));
  }

  @Test
  void resultsStayInTheCalendar() {
    assertFails(call("+", LAST, 1), ErrorCode.DATE_OUT_OF_RANGE, "9999-12-31");
    assertFails(call("+", LAST, Long.MAX_VALUE), ErrorCode.DATE_OUT_OF_RANGE);
    assertFails(call("-", FIRST, Period.ofMonths(1)), ErrorCode.DATE_OUT_OF_RANGE);
    assertFails(
        call("+", Sql.NOW, Period.ofMonths(Integer.MAX_VALUE)), ErrorCode.DATE_OUT_OF_RANGE);
    assertFails(call("ROUND", LAST, "MM"), ErrorCode.DATE_OUT_OF_RANGE);
    assertFails(call("+", FIRST, new BigDecimal("0.5")), ErrorCode.TIME_OF_DAY_IN_DATE, "0.5");
    assertThat(text("-", FIRST.atTime(18, 0), FIRST)).isEqualTo("0.75");
  }

  @Test
  void masksAreLenient() {
    assertThat(text("TO_DATE", "2007/1/5", "YYYY-MM-DD")).isEqualTo("2007-01-05");
    assertThat(text("TO_DATE", "20070105", "yyyy-mm-dd hh24:mi")).isEqualTo("2007-01-05 00:00:00");
    assertThat(text("TO_DATE", "31-jul-99", "DD-MM-RR")).isEqualTo("1999-07-31");
    assertThat(text("TO_DATE", "990731", "YYMMDD")).isEqualTo("2099-07-31");
    assertThat(text("TO_DATE", "31.7.1999", "DD.MM.YY")).isEqualTo("1999-07-31");
    assertThat(text("TO_DATE", 2007, "YYYY")).isEqualTo("2007-01-01");
    assertThat(
            text(
                "TO_DATE",
                " 2007-04-01 00:00:00",
                "SYYYY-MM-DD HH24:MI:SS",
                "NLS_CALENDAR=GREGORIAN"))
        .isEqualTo("2007-04-01 00:00:00");
    assertThat(text("TO_CHAR", call("SYSDATE"), "DD.MM.YY HH24:MI:SS.FF3"))
        .isEqualTo("29.02.24 13:45:10.000");
  }

  @Test
  void badDatesHaveOraclesNumbers() {
    Map.of(
            "2007-13-01",
            1843,
            "2007-01-32",
            1847,
            "2007-02-29",
            1839,
            "2007-01-01 10",
            1830,
            "2007-01",
            1840,
            "200701-01",
            1861,
            "0000-01-01",
            1841)
        .forEach(
            (date, number) ->
                assertThatThrownBy(() -> text("TO_DATE", date, "YYYY-MM-DD"))
                    .hasMessageContaining(date)
                    .isInstanceOfSatisfying(
                        CoppiceException.class,
                        failure -> assertThat(failure.code().oracleNumber()).isEqualTo(number)));
    assertFails(() -> call("TO_DATE", "1", "YYYY-XX"), ErrorCode.INVALID_DATE_MASK, "'XX'");
    assertFails(() -> call("TO_DATE", "1", "MM HH24:MM"), ErrorCode.REPEATED_DATE_FIELD, "MI");
  }
}
