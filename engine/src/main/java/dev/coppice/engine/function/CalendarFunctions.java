package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.AMOUNT;
import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.DATE;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;

import dev.coppice.engine.kernel.datetime.DateReader;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Functions that move through the calendar, and measure in it. */
final class CalendarFunctions {
  /** MONTHS_BETWEEN takes every month for 31 days. */
  private static final long MICROS_PER_MONTH = 31 * Values.MICROS_PER_DAY;

  private CalendarFunctions() {}

  static void register(Functions functions) {
    for (ParameterType datetime : List.of(DATE, TIMESTAMP)) {
      // These take several days to one and keep the time, which puts timestamps out of order.
      Predicate<List<Argument>> ofDates = any -> datetime == DATE;
      functions
          .define("ADD_MONTHS", datetime, COUNT)
          .risingWith(0, ofDates)
          .as(CalendarFunctions::addMonths);
      functions
          .define("LAST_DAY", datetime)
          .risingWith(0, ofDates)
          .as(
              in -> {
                long[] starts = in.timestamps(0);
                return in.mapToDatetime("LAST_DAY", row -> atMonthEnd(starts[row]));
              });
      functions
          .define("NEXT_DAY", datetime, TEXT)
          .risingWith(0, ofDates)
          .as(CalendarFunctions::nextDay);
      functions
          .define("DATE_TRUNC", TEXT, datetime)
          .truncatingTo(
              arguments ->
                  arguments.get(0).literal() instanceof String unit
                      ? CalendarPeriod.matching(DateTimeUnit.named(unit))
                      : Optional.empty())
          .risingWith(1)
          .returning(arguments -> arguments.get(1).type())
          .as(
              in -> {
                IntFunction<DateTimeUnit> spans = spans(in, 0);
                long[] times = in.timestamps(1);
                return in.mapToDatetime("DATE_TRUNC", row -> spans.apply(row).truncate(times[row]));
              });
      functions
          .define("DATEADD", TEXT, COUNT, datetime)
          .risingWith(
              2,
              arguments -> datetime == DATE || hasSpan(arguments.get(0), span -> span.months == 0))
          .returning(
              arguments ->
                  hasSpan(arguments.get(0), DateTimeUnit::isWholeDays)
                      ? arguments.get(2).type()
                      : DataType.TIMESTAMP)
          .as(CalendarFunctions::add);
    }
    functions.alias("TIMESTAMPADD", "DATEADD");
    defineDifference(functions, "DATEDIFF", DateTimeUnit::boundariesBetween);
    functions.alias("DATE_DIFF", "DATEDIFF");
    defineDifference(functions, "TIMESTAMPDIFF", DateTimeUnit::wholeBetween);
    functions
        .define("MONTHS_BETWEEN", TIMESTAMP, TIMESTAMP)
        .returning(ExactTypes.FRACTIONAL)
        .as(CalendarFunctions::monthsBetween);

    functions
        .define("NUMTOYMINTERVAL", AMOUNT, TEXT)
        .returning(DataType.MONTH_INTERVAL)
        .as(CalendarFunctions::interval);
    functions
        .define("NUMTODSINTERVAL", AMOUNT, TEXT)
        .returning(
            arguments ->
                arguments.get(0).type().scale() == 0
                        && hasSpan(arguments.get(1), DateTimeUnit::isWholeDays)
                    ? DataType.DAY_INTERVAL
                    : DataType.TIME_INTERVAL)
        .as(CalendarFunctions::interval);
  }

  private interface Difference {
    long between(DateTimeUnit span, long from, long to);
  }

  private static void defineDifference(Functions functions, String name, Difference difference) {
    functions
        .define(name, TEXT, TIMESTAMP, TIMESTAMP)
        .fallingWith(1)
        .risingWith(2)
        .returning(DataType.BIGINT)
        .as(
            in -> {
              IntFunction<DateTimeUnit> spans = spans(in, 0);
              long[] starts = in.longs(1);
              long[] ends = in.longs(2);
              return in.mapToLong(
                  row -> difference.between(spans.apply(row), starts[row], ends[row]));
            });
  }

  private static boolean hasSpan(Argument unit, Predicate<DateTimeUnit> test) {
    return unit.literal() instanceof String name && test.test(DateTimeUnit.named(name));
  }

  private static IntFunction<DateTimeUnit> spans(KernelArguments in, int position) {
    return in.select(position).prepared(0, row -> DateTimeUnit.named(in.string(position, row)));
  }

  private static Vector add(KernelArguments in) {
    IntFunction<DateTimeUnit> spans = spans(in, 0);
    long[] counts = in.longs(1);
    long[] starts = in.timestamps(2);
    return in.mapToDatetime("DATEADD", row -> spans.apply(row).add(starts[row], counts[row]));
  }

  /** A month's last day stays one. */
  private static Vector addMonths(KernelArguments in) {
    long[] starts = in.timestamps(0);
    long[] months = in.longs(1);
    return in.mapToDatetime(
        "ADD_MONTHS",
        row -> {
          long moved = DateTimeUnit.MONTH.add(starts[row], months[row]);
          return isMonthEnd(starts[row]) && Days.isInCalendar(Days.ofTimestamp(moved))
              ? atMonthEnd(moved)
              : moved;
        });
  }

  private static Vector nextDay(KernelArguments in) {
    long[] starts = in.timestamps(0);
    IntFunction<Integer> weekdays = in.prepared(1, row -> DateReader.weekdayNamed(in.text(1, row)));
    return in.mapToDatetime(
        "NEXT_DAY",
        row -> {
          int ahead = weekdays.apply(row) - Days.weekday(Days.ofTimestamp(starts[row]));
          return starts[row] + (ahead > 0 ? ahead : ahead + 7) * Values.MICROS_PER_DAY;
        });
  }

  private static Vector monthsBetween(KernelArguments in) {
    long[] ends = in.longs(0);
    long[] starts = in.longs(1);
    long[] micros =
        in.mapToLong(
                row -> {
                  long from = DateTimeUnit.intoMonth(starts[row]);
                  long to = DateTimeUnit.intoMonth(ends[row]);
                  boolean whole =
                      Days.ofTimestamp(from) == Days.ofTimestamp(to)
                          || (isMonthEnd(starts[row]) && isMonthEnd(ends[row]));
                  return DateTimeUnit.MONTH.boundariesBetween(starts[row], ends[row])
                          * MICROS_PER_MONTH
                      + (whole ? 0 : to - from);
                })
            .values();
    return ExactArithmetic.divide(
        new LongVector(DataType.BIGINT, micros, in.size(), in.nulls()),
        Vectors.repeat(DataType.BIGINT, MICROS_PER_MONTH, in.size()),
        in.type());
  }

  private static Vector interval(KernelArguments in) {
    IntFunction<DateTimeUnit> spans = spans(in, 1);
    long[] sizes =
        in.mapToLong(
                row -> {
                  DateTimeUnit span = spans.apply(row);
                  long size =
                      switch (in.type().kind()) {
                        case MONTH_INTERVAL -> span.months;
                        case DAY_INTERVAL -> span.micros / Values.MICROS_PER_DAY;
                        default -> span.micros;
                      };
                  if (size == 0) {
                    throw new CoppiceException(
                        ErrorCode.INVALID_ARGUMENT,
                        "an %s cannot count in %s; NUMTOYMINTERVAL takes years and months, NUMTODSINTERVAL the shorter units"
                            .formatted(in.type(), in.sql(1, row)));
                  }
                  return size;
                })
            .values();
    return ExactArithmetic.multiply(
        in.get(0), new LongVector(DataType.BIGINT, sizes, in.size(), in.nulls()), in.type());
  }

  private static long atMonthEnd(long timestamp) {
    return Days.lastOfMonth(Days.ofTimestamp(timestamp)) * Values.MICROS_PER_DAY
        + Days.microOfDay(timestamp);
  }

  private static boolean isMonthEnd(long timestamp) {
    return atMonthEnd(timestamp) == timestamp;
  }
}
