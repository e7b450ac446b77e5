package dev.coppice.engine.function;

import com.google.common.base.Joiner;
import dev.coppice.engine.fusion.Program;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.CalendarPeriod;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The fields of EXTRACT. */
enum DatePart {
  YEAR,
  ISOYEAR,
  QUARTER,
  MONTH,
  /** The ISO week. */
  WEEK,
  DAY,
  DOY,
  /** From Sunday as 0. */
  DOW,
  /** From Monday as 1. */
  ISODOW,
  HOUR,
  MINUTE,
  /** With its fraction. */
  SECOND,
  /** Seconds from 1970-01-01 00:00, or in an interval, with their fraction. */
  EPOCH;

  private static final long MICROS_PER_MINUTE = 60 * Values.MICROS_PER_SECOND;

  /** The field that the first argument names. */
  static DatePart namedIn(List<Argument> arguments) {
    return named(arguments.get(0).literal());
  }

  static DatePart named(@Nullable Object name) {
    for (DatePart part : values()) {
      if (name instanceof String text && part.name().equalsIgnoreCase(text)) {
        return part;
      }
    }
    throw new CoppiceException(
        ErrorCode.INVALID_ARGUMENT,
        "cannot extract %s; the fields are %s"
            .formatted(
                name == null ? "a field that is not a literal" : name,
                Joiner.on(", ").join(values())));
  }

  DataType type() {
    return switch (this) {
      case SECOND -> DataType.decimal(8, 6);
      case EPOCH -> DataType.decimal(19, 6);
      default -> DataType.INTEGER;
    };
  }

  /** The longest period within which it does not change. */
  Optional<CalendarPeriod> period() {
    return compareTo(HOUR) < 0
        ? CalendarPeriod.matching(this).or(() -> Optional.of(CalendarPeriod.DAY))
        : Optional.empty();
  }

  boolean neverFalls() {
    return this == YEAR || this == ISOYEAR || this == EPOCH;
  }

  /** This part of each date or timestamp. */
  long[] of(LongVector datetimes) {
    DataType source = compareTo(HOUR) < 0 ? DataType.DATE : DataType.TIMESTAMP;
    long[] values = ((LongVector) Conversions.widen(datetimes, source)).values();
    long[] parts = new long[datetimes.size()];
    switch (this) {
      case YEAR -> {
        for (int row = 0; row < parts.length; row++) {
          parts[row] = Days.year(values[row]);
        }
      }
      case MONTH -> {
        for (int row = 0; row < parts.length; row++) {
          parts[row] = Days.month(values[row]);
        }
      }
      case ISOYEAR -> Arrays.setAll(parts, row -> Days.isoYear(values[row]));
      case QUARTER -> Arrays.setAll(parts, row -> (Days.month(values[row]) + 2) / 3);
      case WEEK -> Arrays.setAll(parts, row -> Days.isoWeek(values[row]));
      case DAY -> Arrays.setAll(parts, row -> Days.dayOfMonth(values[row]));
      case DOY -> Arrays.setAll(parts, row -> Days.dayOfYear(values[row]));
      case DOW -> Arrays.setAll(parts, row -> Days.weekday(values[row]) % 7);
      case ISODOW -> Arrays.setAll(parts, row -> Days.weekday(values[row]));
      case HOUR ->
          Arrays.setAll(parts, row -> Days.microOfDay(values[row]) / MICROS_PER_MINUTE / 60);
      case MINUTE ->
          Arrays.setAll(parts, row -> Days.microOfDay(values[row]) / MICROS_PER_MINUTE % 60);
      case SECOND -> Arrays.setAll(parts, row -> Math.floorMod(values[row], MICROS_PER_MINUTE));
      case EPOCH -> Arrays.setAll(parts, row -> values[row]);
    }
    return parts;
  }

  /**
   * A part of the time of day in a fused loop. The other parts are worked out once for each day.
   */
  @Nullable Register fused(Term datetime) {
    if (datetime.type().kind() != TypeKind.TIMESTAMP || compareTo(HOUR) < 0 || this == SECOND) {
      return null;
    } else if (this == EPOCH) {
      return datetime.value();
    }
    long parts = this == HOUR ? 24 : 60;
    Program program = datetime.value().program();
    return datetime
        .value()
        .minus(program.literal(TypeKind.TIMESTAMP.least()))
        .dividedBy(MICROS_PER_MINUTE * (this == HOUR ? 60 : 1), Rounding.TOWARDS_ZERO)
        .remainder(program.literal(parts));
  }

  /** How to get this part, with the interval's sign, from an interval of months or of time. */
  LongUnaryOperator ofInterval(DataType interval) {
    if (interval.kind() == TypeKind.MONTH_INTERVAL) {
      return switch (this) {
        case YEAR -> months -> months / 12;
        case MONTH -> months -> months % 12;
        default -> throw notIn(interval);
      };
    }
    return switch (this) {
      case DAY -> micros -> micros / Values.MICROS_PER_DAY;
      case HOUR -> micros -> micros / MICROS_PER_MINUTE / 60 % 24;
      case MINUTE -> micros -> micros / MICROS_PER_MINUTE % 60;
      case SECOND -> micros -> micros % MICROS_PER_MINUTE;
      case EPOCH -> micros -> micros;
      default -> throw notIn(interval);
    };
  }

  private CoppiceException notIn(DataType interval) {
    return new CoppiceException(
        ErrorCode.INVALID_ARGUMENT, "an " + interval + " has no field " + this);
  }
}
