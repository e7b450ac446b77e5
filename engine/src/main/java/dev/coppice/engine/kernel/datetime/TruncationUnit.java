package dev.coppice.engine.kernel.datetime;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.Locale;

/** The periods that TRUNC and ROUND cut time into, with Oracle's names for them. */
public enum TruncationUnit {
  /** From a year that ends in 01. */
  CENTURY("CC", "SCC"),
  ISO_YEAR("IYYY", "IYY", "IY", "I"),
  YEAR("YYYY", "SYYYY", "YEAR", "SYEAR", "YYY", "YY", "Y"),
  QUARTER("Q"),
  MONTH("MM", "MON", "MONTH", "RM"),
  /** Seven days, counted from 1 January. */
  WEEK_OF_YEAR("WW"),
  /** Seven days, counted from the first of the month. */
  WEEK_OF_MONTH("W"),
  WEEK_FROM_MONDAY("IW"),
  WEEK_FROM_SUNDAY("DAY", "DY", "D"),
  DAY("DD", "DDD", "J"),
  HOUR("HH", "HH12", "HH24"),
  MINUTE("MI");

  private static final long MICROS_PER_MINUTE = 60 * Values.MICROS_PER_SECOND;
  private static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  private static final long A_MONDAY = Days.of(2001, 1, 1);

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> names;

  TruncationUnit(String... names) {
    this.names = List.of(names);
  }

  public static TruncationUnit named(String name) {
    String wanted = name.strip().toUpperCase(Locale.ROOT);
    for (TruncationUnit unit : values()) {
      if (unit.names.contains(wanted)) {
        return unit;
      }
    }
    throw new CoppiceException(
        ErrorCode.INVALID_DATE_MASK,
        Values.toSql(name)
            + " is not a unit of time; use CC, YYYY, IYYY, Q, MM, WW, W, IW, DAY, DD, HH or MI");
  }

  public boolean isWholeDays() {
    return this != HOUR && this != MINUTE;
  }

  /** The start of the period that a timestamp lies in. */
  public long truncate(long micros) {
    long day = Days.ofTimestamp(micros);
    return switch (this) {
      case CENTURY -> midnight(Days.of((Days.year(day) - 1) / 100 * 100 + 1, 1, 1));
      case ISO_YEAR -> startOfIsoYear(Days.isoYear(day));
      case YEAR -> midnight(Days.of(Days.year(day), 1, 1));
      case QUARTER -> midnight(Days.of(Days.year(day), (Days.month(day) - 1) / 3 * 3 + 1, 1));
      case MONTH -> midnight(day - Days.dayOfMonth(day) + 1);
      case WEEK_OF_YEAR -> startOfWeek(day, Days.of(Days.year(day), 1, 1));
      case WEEK_OF_MONTH -> startOfWeek(day, day - Days.dayOfMonth(day) + 1);
      case WEEK_FROM_MONDAY -> startOfWeek(day, A_MONDAY);
      case WEEK_FROM_SUNDAY -> startOfWeek(day, A_MONDAY - 1);
      case DAY -> midnight(day);
      case HOUR -> micros - Math.floorMod(micros, MICROS_PER_HOUR);
      case MINUTE -> micros - Math.floorMod(micros, MICROS_PER_MINUTE);
    };
  }

  /** The start of the timestamp's period, or from the middle on, that of the next. */
  public long round(long micros) {
    long start = truncate(micros);
    long next =
        switch (this) {
          case CENTURY -> plusMonths(start, 1200);
          case ISO_YEAR -> startOfIsoYear(Days.isoYear(Days.ofTimestamp(start)) + 1);
          case YEAR -> plusMonths(start, 12);
          case QUARTER -> plusMonths(start, 3);
          case MONTH -> plusMonths(start, 1);
          case WEEK_OF_YEAR, WEEK_OF_MONTH, WEEK_FROM_MONDAY, WEEK_FROM_SUNDAY ->
              start + midnight(7);
          case DAY -> start + midnight(1);
          case HOUR -> start + MICROS_PER_HOUR;
          case MINUTE -> start + MICROS_PER_MINUTE;
        };
    long middle =
        switch (this) {
          case CENTURY -> plusMonths(start, 600);
          case ISO_YEAR -> midnight(Days.of(Days.isoYear(Days.ofTimestamp(start)), 7, 1));
          case YEAR -> plusMonths(start, 6);
          case QUARTER -> plusMonths(start, 1) + midnight(15);
          case MONTH -> start + midnight(15);
          default -> (start + next) / 2;
        };
    return micros < middle ? start : next;
  }

  private static long startOfIsoYear(int year) {
    return startOfWeek(Days.of(year, 1, 4), A_MONDAY);
  }

  private static long startOfWeek(long day, long startOfAnyWeek) {
    return midnight(day - Math.floorMod(day - startOfAnyWeek, 7));
  }

  private static long plusMonths(long midnight, int months) {
    return midnight(Days.plusMonths(Days.ofTimestamp(midnight), months));
  }

  private static long midnight(long day) {
    return day * Values.MICROS_PER_DAY;
  }
}
