package dev.coppice.engine.function;

import com.google.common.base.Joiner;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.datetime.Days;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The units of DATE_TRUNC, DATEADD and their kin. Each is some months or some microseconds. */
enum DateTimeUnit {
  YEAR(12, 0),
  QUARTER(3, 0),
  MONTH(1, 0),
  /** From Monday. */
  WEEK(0, 7 * Values.MICROS_PER_DAY),
  DAY(0, Values.MICROS_PER_DAY),
  HOUR(0, 3600 * Values.MICROS_PER_SECOND),
  MINUTE(0, 60 * Values.MICROS_PER_SECOND),
  SECOND(0, Values.MICROS_PER_SECOND),
  MILLISECOND(0, 1000),
  MICROSECOND(0, 1);

  private static final long A_MONDAY = Days.of(2001, 1, 1) * Values.MICROS_PER_DAY;

  /** Enough to leave the calendar from any day in it, and too few to overflow. */
  private static final long FARTHEST_YEARS = 11_000;

  final int months;
  final long micros;

  DateTimeUnit(int months, long micros) {
    this.months = months;
    this.micros = micros;
  }

  /** Takes plurals too, and the names of JDBC's escapes. */
  static DateTimeUnit named(String name) {
    String wanted = name.strip().toUpperCase(Locale.ROOT);
    for (DateTimeUnit unit : values()) {
      if (List.of(unit.name(), unit + "S", "SQL_TSI_" + unit).contains(wanted)) {
        return unit;
      }
    }
    throw new CoppiceException(
        ErrorCode.INVALID_ARGUMENT,
        Values.toSql(name) + " is not a unit of time; use " + Joiner.on(", ").join(values()));
  }

  boolean isWholeDays() {
    return micros % Values.MICROS_PER_DAY == 0;
  }

  long truncate(long timestamp) {
    return months == 0
        ? A_MONDAY + index(timestamp) * micros
        : Days.of(0, (int) index(timestamp) * months + 1, 1) * Values.MICROS_PER_DAY;
  }

  /** A day that the new month lacks becomes its last. The result may lie outside the calendar. */
  long add(long timestamp, long count) {
    long farthest =
        months == 0
            ? FARTHEST_YEARS * 366 * Values.MICROS_PER_DAY / micros
            : FARTHEST_YEARS * 12 / months;
    long steps = Math.max(-farthest, Math.min(farthest, count));
    return months == 0
        ? timestamp + steps * micros
        : Days.plusMonths(Days.ofTimestamp(timestamp), steps * months) * Values.MICROS_PER_DAY
            + Days.microOfDay(timestamp);
  }

  /** How many times a new period starts on the way. */
  long boundariesBetween(long from, long to) {
    return index(to) - index(from);
  }

  /** How many whole units pass on the way. */
  long wholeBetween(long from, long to) {
    if (months == 0) {
      return (to - from) / micros;
    }
    long passed = MONTH.boundariesBetween(from, to);
    boolean unfinished = Long.signum(passed) * Long.signum(intoMonth(to) - intoMonth(from)) < 0;
    return (unfinished ? passed - Long.signum(passed) : passed) / months;
  }

  /** The time since the start of a timestamp's month. */
  static long intoMonth(long timestamp) {
    return timestamp - MONTH.truncate(timestamp);
  }

  /** {@link #index} in a fused loop. */
  Register index(Register timestamp) {
    return months == 0
        ? timestamp.minus(timestamp.program().literal(A_MONDAY)).dividedBy(micros, Rounding.FLOOR)
        : timestamp
            .dividedBy(Values.MICROS_PER_DAY, Rounding.FLOOR)
            .within(TypeKind.DATE.least(), TypeKind.DATE.greatest())
            .monotonic(Days.class.getName() + ".monthsFromYear0(%s)", Days::monthsFromYear0)
            .dividedBy(months, Rounding.TOWARDS_ZERO);
  }

  /** {@link #truncate} in a fused loop, for the units that are not worked out once for each day. */
  @Nullable Register truncate(Term timestamp) {
    return isWholeDays() || timestamp.type().kind() != TypeKind.TIMESTAMP
        ? null
        : timestamp.value().dividedBy(micros, Rounding.FLOOR).times(micros);
  }

  /** The number of the period that a timestamp lies in. */
  private long index(long timestamp) {
    return months == 0
        ? Math.floorDiv(timestamp - A_MONDAY, micros)
        : Days.monthsFromYear0(Days.ofTimestamp(timestamp)) / months;
  }
}
