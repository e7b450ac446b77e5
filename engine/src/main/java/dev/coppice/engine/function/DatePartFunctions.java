package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.DATE;
import static dev.coppice.engine.function.ParameterType.MONTHS;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.engine.function.ParameterType.TIME;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;
import static dev.coppice.planner.function.FunctionTrait.FAILS_ON_INTERVAL;
import static dev.coppice.planner.function.FunctionTrait.STRICT;

import dev.coppice.engine.kernel.datetime.DateMask;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Functions that take dates apart, and put them together. */
final class DatePartFunctions extends Functions.Family {
  DatePartFunctions() {
    for (ParameterType datetime : List.of(DATE, TIMESTAMP)) {
      define("EXTRACT", TEXT, datetime)
          .with(STRICT, FAILS_ON_INTERVAL)
          .constantWithin(arguments -> DatePart.namedIn(arguments).period())
          .risingWith(1, arguments -> DatePart.namedIn(arguments).neverFalls())
          .returning(arguments -> DatePart.namedIn(arguments).type())
          .fusedAs((in, type) -> DatePart.named(in.get(0).constant()).fused(in.get(1)))
          .as(in -> in.result(DatePart.named(in.get(0).get(0)).of((LongVector) in.get(1))));
      for (String name : List.of("YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE")) {
        DatePart part = DatePart.valueOf(name);
        define(name, datetime)
            .with(FAILS_ON_INTERVAL)
            .constantWithin(any -> part.period())
            .risingWith(0, any -> part.neverFalls())
            .returning(part.type())
            .fusedAs((in, type) -> part.fused(in.get(0)))
            .as(in -> in.result(part.of((LongVector) in.get(0))));
      }
    }
    for (ParameterType interval : List.of(MONTHS, TIME)) {
      define("EXTRACT", TEXT, interval)
          .with(STRICT, FAILS_ON_INTERVAL)
          .returning(arguments -> DatePart.namedIn(arguments).type())
          .as(DatePartFunctions::ofInterval);
    }
    alias("DATE_PART", "EXTRACT");
    alias("DAYOFMONTH", "DAY");
    defineAs("DAYOFYEAR", DatePart.DOY, day -> day);
    defineAs("DAYOFWEEK", DatePart.DOW, day -> day + 1);
    defineAs("SECOND", DatePart.SECOND, micros -> micros / Values.MICROS_PER_SECOND);
    defineName("DAYNAME", new DateMask("FMDay"));
    defineName("MONTHNAME", new DateMask("FMMonth"));
    define("MAKE_DATE", COUNT, COUNT, COUNT)
        .returning(DataType.DATE)
        .as(in -> in.mapToLong(row -> makeDate(in, row)));
  }

  private void defineAs(String name, DatePart part, LongUnaryOperator step) {
    define(name, TIMESTAMP)
        .constantWithin(any -> part.period())
        .returning(DataType.INTEGER)
        .as(
            in -> {
              long[] parts = part.of((LongVector) in.get(0));
              return in.mapToLong(row -> step.applyAsLong(parts[row]));
            });
  }

  private void defineName(String name, DateMask mask) {
    define(name, TIMESTAMP)
        .constantWithin(any -> mask.finestUnit().flatMap(CalendarPeriod::matching))
        .returning(DataType.TEXT)
        .as(in -> mask.write((LongVector) in.get(0)));
  }

  private static Vector ofInterval(KernelArguments in) {
    LongUnaryOperator part = DatePart.named(in.get(0).get(0)).ofInterval(in.get(1).type());
    long[] intervals = in.longs(1);
    return in.mapToLong(row -> part.applyAsLong(intervals[row]));
  }

  private static long makeDate(KernelArguments in, int row) {
    long year = in.longs(0)[row];
    long month = in.longs(1)[row];
    long day = in.longs(2)[row];
    if (!Days.exists(year, month, day)) {
      throw new CoppiceException(
          ErrorCode.INVALID_DATE,
          in.sql("MAKE_DATE", row) + " is not a day of the years 1 to 9999");
    }
    return Days.of((int) year, (int) month, (int) day);
  }
}
