package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.DATE;
import static dev.coppice.engine.function.ParameterType.PRINTABLE;
import static dev.coppice.engine.function.ParameterType.TEXT;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;
import static dev.coppice.planner.function.FunctionTrait.READS_CLOCK;
import static dev.coppice.planner.function.FunctionTrait.STABLE;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.datetime.DateMask;
import dev.coppice.engine.kernel.datetime.DateReader;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.datetime.TruncationUnit;
import dev.coppice.engine.kernel.text.NlsParameters;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The clock, dates truncated or rounded to a unit, and dates as text. */
final class DateFunctions extends Functions.Family {
  DateFunctions() {
    define("CURRENT_DATE")
        .with(STABLE, READS_CLOCK)
        .returning(DataType.DATE)
        .as(in -> in.constant(in.now().toLocalDate()));
    define("CURRENT_TIMESTAMP")
        .with(STABLE, READS_CLOCK)
        .returning(DataType.TIMESTAMP)
        .as(in -> in.constant(in.now()));
    for (String alias : List.of("SYSDATE", "SYSTIMESTAMP", "LOCALTIMESTAMP", "NOW")) {
      alias(alias, "CURRENT_TIMESTAMP");
    }

    for (ParameterType datetime : List.of(DATE, TIMESTAMP)) {
      define("TRUNC", datetime)
          .constantWithin(
              arguments ->
                  literalUnit(arguments)
                      .filter(TruncationUnit::isWholeDays)
                      .map(any -> CalendarPeriod.DAY))
          .truncatingTo(arguments -> literalUnit(arguments).flatMap(CalendarPeriod::matching))
          .risingWith(0)
          .optional(TEXT)
          .returning(DateFunctions::truncatedType)
          .as(in -> toUnit("TRUNC", in, TruncationUnit::truncate));
      define("ROUND", datetime)
          .risingWith(0)
          .optional(TEXT)
          .returning(DateFunctions::truncatedType)
          .as(in -> toUnit("ROUND", in, TruncationUnit::round));
    }

    define("TO_DATE", PRINTABLE).returning(DataType.DATE).as(DateFunctions::isoDate);
    define("TO_DATE", PRINTABLE, TEXT)
        .optional(TEXT)
        .returning(DateFunctions::readType)
        .as(DateFunctions::read);
    define("TO_TIMESTAMP", PRINTABLE)
        .returning(DataType.TIMESTAMP)
        .as(in -> Conversions.widen(in.get(0), in.type()));
    define("TO_TIMESTAMP", PRINTABLE, TEXT)
        .optional(TEXT)
        .returning(DataType.TIMESTAMP)
        .as(DateFunctions::read);
    define("TO_CHAR", TIMESTAMP, TEXT)
        .constantWithin(
            arguments ->
                literalMask(arguments)
                    .flatMap(DateMask::finestUnit)
                    .flatMap(CalendarPeriod::matching))
        .risingWith(0, arguments -> literalMask(arguments).filter(DateMask::keepsOrder).isPresent())
        .optional(TEXT)
        .returning(DataType.TEXT)
        .as(DateFunctions::write);
  }

  private interface UnitRounding {
    long apply(TruncationUnit unit, long micros);
  }

  /** A DATE, unless a time of day may remain. */
  private static DataType truncatedType(List<Argument> arguments) {
    boolean wholeDays = literalUnit(arguments).filter(TruncationUnit::isWholeDays).isPresent();
    return wholeDays ? DataType.DATE : arguments.get(0).type();
  }

  private static Optional<TruncationUnit> literalUnit(List<Argument> arguments) {
    return arguments.size() == 1
        ? Optional.of(TruncationUnit.DAY)
        : literalText(arguments, 1).map(TruncationUnit::named);
  }

  private static Vector toUnit(String function, KernelArguments in, UnitRounding rounding) {
    long[] micros = in.timestamps(0);
    IntFunction<TruncationUnit> units =
        in.prepared(1, row -> TruncationUnit.named(in.count() > 1 ? in.string(1, row) : "DD"));
    return in.mapToDatetime(function, row -> rounding.apply(units.apply(row), micros[row]));
  }

  private static Vector isoDate(KernelArguments in) {
    long[] micros = in.timestamps(0);
    return in.mapToLong(
        row -> {
          if (Days.microOfDay(micros[row]) != 0) {
            throw new CoppiceException(
                ErrorCode.TIME_OF_DAY_IN_DATE,
                in.sql(0, row)
                    + " has a time of day; use TO_TIMESTAMP, and TRUNC to drop the time");
          }
          return Days.ofTimestamp(micros[row]);
        });
  }

  private static Optional<DateMask> literalMask(List<Argument> arguments) {
    return literalText(arguments, 1).map(DateMask::new);
  }

  private static DataType readType(List<Argument> arguments) {
    boolean readsTime =
        literalMask(arguments).map(mask -> new DateReader(mask).readsTime()).orElse(true);
    return readsTime ? DataType.TIMESTAMP : DataType.DATE;
  }

  private static Vector read(KernelArguments in) {
    IntFunction<DateReader> readers = in.prepared(1, row -> new DateReader(mask(in, row)));
    return in.mapToDatetime("TO_DATE", row -> readers.apply(row).read(in.text(0, row)));
  }

  private static Vector write(KernelArguments in) {
    IntFunction<DateMask> masks = in.prepared(1, row -> mask(in, row));
    LongVector timestamps = (LongVector) in.get(0);
    // A bad mask is an error only if some row needs it.
    if (in.isConstantText(1) && in.anyRowWithoutNull()) {
      return masks.apply(0).write(timestamps.withNulls(in.nulls()));
    }
    return in.mapToText(
        row -> Utf8.at(masks.apply(row).write(timestamps.take(new int[] {row}, 1)), 0));
  }

  private static DateMask mask(KernelArguments in, int row) {
    return new DateMask(in.string(1, row)).under(NlsParameters.of(in.optionalString(2, row)));
  }
}
