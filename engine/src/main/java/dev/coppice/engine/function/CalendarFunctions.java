package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.AMOUNT;
import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.DATE;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;

import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.datetime.DateReader;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Date arithmetic in calendar units: ADD_MONTHS, DATEADD, DATEDIFF and the like. */
final class CalendarFunctions extends Functions.Family {
  /** MONTHS_BETWEEN takes every month for 31 days. */
  private static final long MICROS_PER_MONTH = 31 * Values.MICROS_PER_DAY;

  CalendarFunctions() {
    for (ParameterType datetime : List.of(DATE, TIMESTAMP)) {
      // These take several days to one and keep the time, which puts timestamps out of order.
      Predicate<List<Argument>> ofDates = any -> datetime == DATE;
      define("ADD_MONTHS", datetime, COUNT).risingWith(0, ofDates).as(CalendarFunctions::addMonths);
      define("LAST_DAY", datetime)
          .risingWith(0, ofDates)
          .as(
              in -> {
                long[] starts = in.timestamps(0);
                return in.mapToDatetime("LAST_DAY", row -> atMonthEnd(starts[row]));
              });
      define("NEXT_DAY", datetime, TEXT).risingWith(0, ofDates).as(CalendarFunctions::nextDay);
      define("DATE_TRUNC", TEXT, datetime)
          .constantWithin(
              arguments ->
                  literalUnit(arguments, 0)
                      .filter(DateTimeUnit::isWholeDays)
                      .map(any -> CalendarPeriod.DAY))
          .truncatingTo(arguments -> literalUnit(arguments, 0).flatMap(CalendarPeriod::matching))
          .risingWith(1)
          .returning(arguments -> arguments.get(1).type())
          .fusedAs(
              (in, type) ->
                  in.get(0).constant() instanceof String unit
                      ? DateTimeUnit.named(unit).truncate(in.get(1))
                      : null)
          .as(CalendarFunctions::truncate);
      define("DATEADD", TEXT, COUNT, datetime)
          .risingWith(
              2, arguments -> datetime == DATE || hasUnit(arguments, 0, unit -> unit.months == 0))
          .returning(
              arguments ->
                  hasUnit(arguments, 0, DateTimeUnit::isWholeDays)
                      ? arguments.get(2).type()
                      : DataType.TIMESTAMP)
          .as(CalendarFunctions::add);
    }
    alias("TIMESTAMPADD", "DATEADD");
    defineDifference(
        "DATEDIFF", DateTimeUnit::boundariesBetween, CalendarFunctions::fusedBoundaries);
    alias("DATE_DIFF", "DATEDIFF");
    defineDifference(
        "TIMESTAMPDIFF", DateTimeUnit::wholeBetween, CalendarFunctions::fusedWholeUnits);
    define("MONTHS_BETWEEN", TIMESTAMP, TIMESTAMP)
        .returning(ExactTypes.FRACTIONAL)
        .as(CalendarFunctions::monthsBetween);

    define("NUMTOYMINTERVAL", AMOUNT, TEXT)
        .returning(DataType.MONTH_INTERVAL)
        .as(CalendarFunctions::interval);
    define("NUMTODSINTERVAL", AMOUNT, TEXT)
        .returning(
            arguments ->
                arguments.get(0).type().scale() == 0
                        && hasUnit(arguments, 1, DateTimeUnit::isWholeDays)
                    ? DataType.DAY_INTERVAL
                    : DataType.TIME_INTERVAL)
        .as(CalendarFunctions::interval);
  }

  private interface Difference {
    long between(DateTimeUnit unit, long from, long to);
  }

  private static @Nullable Register fusedBoundaries(List<Term> in, DataType type) {
    if (!(in.get(0).constant() instanceof String name)) {
      return null;
    }
    DateTimeUnit unit = DateTimeUnit.named(name);
    return unit.index(in.get(2).value()).minus(unit.index(in.get(1).value()));
  }

  private static @Nullable Register fusedWholeUnits(List<Term> in, DataType type) {
    long micros = in.get(0).constant() instanceof String name ? DateTimeUnit.named(name).micros : 0;
    return micros == 0
        ? null
        : in.get(2).value().minus(in.get(1).value()).dividedBy(micros, Rounding.TOWARDS_ZERO);
  }

  private void defineDifference(String name, Difference difference, Formula formula) {
    define(name, TEXT, TIMESTAMP, TIMESTAMP)
        .fusedAs(formula)
        .fallingWith(1)
        .risingWith(2)
        .returning(DataType.BIGINT)
        .as(
            in -> {
              IntFunction<DateTimeUnit> units = units(in, 0);
              long[] starts = in.longs(1);
              long[] ends = in.longs(2);
              return in.mapToLong(
                  row -> difference.between(units.apply(row), starts[row], ends[row]));
            });
  }

  private static Optional<DateTimeUnit> literalUnit(List<Argument> arguments, int position) {
    return literalText(arguments, position).map(DateTimeUnit::named);
  }

  private static boolean hasUnit(List<Argument> arguments, int at, Predicate<DateTimeUnit> test) {
    return literalUnit(arguments, at).filter(test).isPresent();
  }

  private static IntFunction<DateTimeUnit> units(KernelArguments in, int position) {
    return in.select(position).prepared(0, row -> DateTimeUnit.named(in.string(position, row)));
  }

  private static Vector truncate(KernelArguments in) {
    IntFunction<DateTimeUnit> units = units(in, 0);
    long[] times = in.timestamps(1);
    return in.mapToDatetime("DATE_TRUNC", row -> units.apply(row).truncate(times[row]));
  }

  private static Vector add(KernelArguments in) {
    IntFunction<DateTimeUnit> units = units(in, 0);
    long[] counts = in.longs(1);
    long[] starts = in.timestamps(2);
    return in.mapToDatetime("DATEADD", row -> units.apply(row).add(starts[row], counts[row]));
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
    long[] micros = in.mapToLong(row -> microsApart(starts[row], ends[row])).values();
    Vector month = Vectors.repeat(DataType.BIGINT, MICROS_PER_MONTH, in.size());
    return ExactArithmetic.divide(in.bigints(micros), month, in.type());
  }

  private static long microsApart(long start, long end) {
    long from = DateTimeUnit.intoMonth(start);
    long to = DateTimeUnit.intoMonth(end);
    boolean whole =
        Days.ofTimestamp(from) == Days.ofTimestamp(to) || (isMonthEnd(start) && isMonthEnd(end));
    return DateTimeUnit.MONTH.boundariesBetween(start, end) * MICROS_PER_MONTH
        + (whole ? 0 : to - from);
  }

  private static Vector interval(KernelArguments in) {
    IntFunction<DateTimeUnit> units = units(in, 1);
    long[] sizes = in.mapToLong(row -> sizeOf(units.apply(row), in, row)).values();
    return ExactArithmetic.multiply(in.get(0), in.bigints(sizes), in.type());
  }

  /** A unit, in those that the resulting interval counts. */
  private static long sizeOf(DateTimeUnit unit, KernelArguments in, int row) {
    long size =
        switch (in.type().kind()) {
          case MONTH_INTERVAL -> unit.months;
          case DAY_INTERVAL -> unit.micros / Values.MICROS_PER_DAY;
          default -> unit.micros;
        };
    if (size == 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "an %s cannot count in %s; NUMTOYMINTERVAL takes years and months, NUMTODSINTERVAL the shorter units"
              .formatted(in.type(), in.sql(1, row)));
    }
    return size;
  }

  private static long atMonthEnd(long timestamp) {
    return Days.lastOfMonth(Days.ofTimestamp(timestamp)) * Values.MICROS_PER_DAY
        + Days.microOfDay(timestamp);
  }

  private static boolean isMonthEnd(long timestamp) {
    return atMonthEnd(timestamp) == timestamp;
  }
}
