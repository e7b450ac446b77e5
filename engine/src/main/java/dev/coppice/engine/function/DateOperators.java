package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.AMOUNT;
import static dev.coppice.engine.function.ParameterType.DATE;
import static dev.coppice.engine.function.ParameterType.DAYS;
import static dev.coppice.engine.function.ParameterType.INTEGER;
import static dev.coppice.engine.function.ParameterType.MONTHS;
import static dev.coppice.engine.function.ParameterType.TIME;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;

import dev.coppice.engine.fusion.Formula;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.kernel.Comparisons;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.BinaryOperator;

/** The operators on dates, timestamps and intervals. A plain number counts days. */
final class DateOperators extends Functions.Family {
  DateOperators() {
    defineShift(DATE, AMOUNT, (in, sign) -> plus(in, sign, wholeDays(in)));
    defineShift(DATE, DAYS, (in, sign) -> plus(in, sign, in.longs(1)));
    defineShift(DATE, MONTHS, DateOperators::datePlusMonths);
    defineShift(TIMESTAMP, AMOUNT, (in, sign) -> plus(in, sign, daysAsMicros(in)));
    defineShift(TIMESTAMP, TIME, (in, sign) -> plus(in, sign, in.longs(1)));
    defineShift(TIMESTAMP, MONTHS, DateOperators::timestampPlusMonths);

    define("-", DATE, DATE)
        .risingWith(0)
        .fallingWith(1)
        .returning(DataType.BIGINT)
        .fusedAs(Formulas.atCommonScale(Register::minus))
        .as(in -> in.result(plus(in, -1, in.longs(1))));
    define("-", TIMESTAMP, TIMESTAMP)
        .risingWith(0)
        .fallingWith(1)
        .returning(DataType.DAYS)
        .as(DateOperators::daysBetween);

    for (ParameterType interval : List.of(MONTHS, DAYS, TIME)) {
      define("+", interval, interval)
          .as(in -> ExactArithmetic.add(in.get(0), in.get(1), in.type()));
      define("-", interval, interval)
          .as(in -> ExactArithmetic.subtract(in.get(0), in.get(1), in.type()));
      define("-", interval).as(ArithmeticOperators::negate);
      // Days times a fraction are a time.
      define("*", interval, interval == DAYS ? INTEGER : AMOUNT)
          .inEitherOrder()
          .returning(interval.target(DataType.NULL))
          .as(in -> ExactArithmetic.multiply(in.get(0), in.get(1), in.type()));
    }
    for (ParameterType interval : List.of(MONTHS, TIME)) {
      define("/", interval, AMOUNT)
          .as(in -> ExactArithmetic.divide(in.get(0), in.get(1), in.type()));
      define("/", interval, interval)
          .returning(ExactTypes.FRACTIONAL)
          .as(in -> ExactArithmetic.divide(in.get(0), in.get(1), in.type()));
    }
  }

  /** Moves the first argument by the second, forwards for a sign of 1 and backwards for -1. */
  private interface Shift {
    long[] apply(KernelArguments in, int sign);
  }

  private void defineShift(ParameterType datetime, ParameterType amount, Shift shift) {
    // A month after 30 January at noon is later than a month after 31 January at dawn.
    boolean keepsOrder = datetime == DATE || amount != MONTHS;
    define("+", datetime, amount)
        .risingWith(0, any -> keepsOrder)
        .risingWith(1)
        .inEitherOrder()
        .returning(datetime.target(DataType.NULL))
        .fusedAs(fusedShift(Register::plus))
        .as(in -> checked(in, " + ", shift.apply(in, 1)));
    define("-", datetime, amount)
        .risingWith(0, any -> keepsOrder)
        .fallingWith(1)
        .fusedAs(fusedShift(Register::minus))
        .as(in -> checked(in, " - ", shift.apply(in, -1)));
  }

  private static Formula fusedShift(BinaryOperator<Register> operator) {
    return (in, type) -> {
      DataType amount = in.get(1).type();
      boolean isDays =
          amount.kind() == TypeKind.DAY_INTERVAL || (amount.isExactNumber() && amount.scale() == 0);
      long unit = isDays && type.kind() == TypeKind.TIMESTAMP ? Values.MICROS_PER_DAY : 1;
      return isDays || amount.kind() == TypeKind.TIME_INTERVAL
          ? operator.apply(in.get(0).value(), in.get(1).value().times(unit))
          : null;
    };
  }

  private static Vector checked(KernelArguments in, String operator, long[] values) {
    return Days.check(in.result(values), row -> in.sql(0, row) + operator + in.sql(1, row));
  }

  /** A sum that wraps around lands far outside the calendar, so the range check catches it too. */
  private static long[] plus(KernelArguments in, int sign, long[] amounts) {
    long[] starts = in.longs(0);
    long[] sums = new long[in.size()];
    for (int row = 0; row < sums.length; row++) {
      sums[row] = starts[row] + sign * amounts[row];
    }
    return sums;
  }

  private static long[] datePlusMonths(KernelArguments in, int sign) {
    long[] days = in.longs(0);
    long[] months = in.longs(1);
    long[] sums = new long[in.size()];
    for (int row = 0; row < sums.length; row++) {
      sums[row] = Days.plusMonths(days[row], sign * months[row]);
    }
    return sums;
  }

  private static long[] timestampPlusMonths(KernelArguments in, int sign) {
    long[] micros = in.longs(0);
    long[] months = in.longs(1);
    long[] sums = new long[in.size()];
    long farthestDay = Long.MAX_VALUE / Values.MICROS_PER_DAY - 1;
    for (int row = 0; row < sums.length; row++) {
      long day = Days.plusMonths(Days.ofTimestamp(micros[row]), sign * months[row]);
      sums[row] =
          Math.abs(day) > farthestDay
              ? Long.MAX_VALUE
              : day * Values.MICROS_PER_DAY + Days.microOfDay(micros[row]);
    }
    return sums;
  }

  private static long[] wholeDays(KernelArguments in) {
    Vector amounts = in.get(1).withNulls(in.nulls());
    LongVector days = (LongVector) Conversions.widen(amounts, DataType.BIGINT);
    if (amounts.type().scale() > 0) {
      LongVector whole = Comparisons.test(amounts, Comparisons.EQUAL, days);
      for (int row = 0; row < in.size(); row++) {
        if (whole.values()[row] == 0 && !whole.isNull(row)) {
          throw new CoppiceException(
              ErrorCode.TIME_OF_DAY_IN_DATE,
              "a DATE moves by whole days, not by %s; cast %s to TIMESTAMP, or TRUNC the number"
                  .formatted(in.sql(1, row), in.sql(0, row)));
        }
      }
    }
    return days.values();
  }

  private static long[] daysAsMicros(KernelArguments in) {
    Vector days = in.get(1).withNulls(in.nulls());
    return ((LongVector)
            ExactArithmetic.multiply(days, Days.microsPerDay(in.size()), DataType.TIME_INTERVAL))
        .values();
  }

  private static Vector daysBetween(KernelArguments in) {
    Vector micros = in.bigints(plus(in, -1, in.longs(1)));
    return ExactArithmetic.divide(micros, Days.microsPerDay(in.size()), in.type());
  }
}
