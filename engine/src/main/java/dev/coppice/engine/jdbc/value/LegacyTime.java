package dev.coppice.engine.jdbc.value;

import dev.coppice.engine.file.Instants;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * To and from {@code java.sql.Date} and {@code Timestamp}, which are instants, by their calendar
 * fields. Their calendar is Julian before October 1582 and has a zone's gaps, so some of our values
 * have no such instant and some of their instants no value; both are errors.
 */
public final class LegacyTime {
  /** From here on their calendar is Gregorian in every zone. */
  private static final long GREGORIAN_MILLIS = Instant.parse("1583-01-01T00:00:00Z").toEpochMilli();

  private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();

  private LegacyTime() {}

  /** The day in the JVM's zone. Making a calendar for each value would slow a batch down. */
  static LocalDate dayOf(Date day) {
    long millis = millisOf(day);
    if (millis < GREGORIAN_MILLIS) {
      return fieldsOf(day, null).toLocalDate();
    }
    return LocalDate.ofEpochDay(
        Math.floorDiv(millis + TimeZone.getDefault().getOffset(millis), MILLIS_PER_DAY));
  }

  /** The local time of an instant. Throws if it would read back as another instant. */
  public static LocalDateTime timeOf(java.util.Date time, @Nullable Calendar calendar) {
    long millis = millisOf(time);
    TimeZone zone = calendar == null ? TimeZone.getDefault() : calendar.getTimeZone();
    int offset = zone.getOffset(millis);
    int setBack = offset - zone.getOffset(millis + MILLIS_PER_DAY);
    if (setBack > 0 && zone.getOffset(millis + setBack) != offset) {
      throw repeated(Instant.ofEpochMilli(millis), zone.getID());
    } else if (time instanceof Timestamp exact) {
      return calendar == null && millis >= GREGORIAN_MILLIS
          ? exact.toLocalDateTime()
          : fieldsOf(time, calendar).withNano(exact.getNanos());
    }
    return fieldsOf(time, calendar);
  }

  static CoppiceException repeated(Instant instant, String zone) {
    return Instants.repeated(
        instant.toString(), zone, "bind a LocalDateTime, or run the JVM in UTC");
  }

  static Calendar toCalendar(LocalDateTime time) {
    Calendar calendar = calendarLike(null);
    calendar.setTime(toTimestamp(time, null));
    return calendar;
  }

  public static Time toTime(LocalTime time, @Nullable Calendar calendar) {
    return new Time(millisOf(toTimestamp(LocalDate.EPOCH.atTime(time), calendar)));
  }

  /** What the calendar's clock, or the JVM's, shows at that instant, to the millisecond. */
  public static LocalDateTime fieldsOf(java.util.Date instant, @Nullable Calendar calendar) {
    return fieldsOf(millisOf(instant), calendarLike(calendar));
  }

  @SuppressWarnings("JavaUtilDate") // JDBC's types extend it.
  private static long millisOf(java.util.Date instant) {
    return instant.getTime();
  }

  private static LocalDateTime fieldsOf(long millis, Calendar fields) {
    fields.setTimeInMillis(millis);
    int year =
        fields.get(Calendar.ERA) == GregorianCalendar.AD
            ? fields.get(Calendar.YEAR)
            : 1 - fields.get(Calendar.YEAR);
    int month = fields.get(Calendar.MONTH) + 1;
    int day = fields.get(Calendar.DAY_OF_MONTH);
    try {
      return LocalDateTime.of(
          year,
          month,
          day,
          fields.get(Calendar.HOUR_OF_DAY),
          fields.get(Calendar.MINUTE),
          fields.get(Calendar.SECOND),
          fields.get(Calendar.MILLISECOND) * 1_000_000);
    } catch (DateTimeException e) {
      throw new CoppiceException(
          ErrorCode.INVALID_DATE,
          "%s-%s-%s is a day of the Julian calendar only; bind a LocalDate"
              .formatted(year, month, day),
          e);
    }
  }

  public static Date toDate(LocalDate day, @Nullable Calendar calendar) {
    Calendar fields = calendarLike(calendar);
    long millis = millisAt(day.atStartOfDay(), fields);
    if (!fieldsOf(millis, fields).toLocalDate().equals(day)) {
      throw missing(day, "Date", fields);
    }
    return new Date(millis);
  }

  public static Timestamp toTimestamp(LocalDateTime time, @Nullable Calendar calendar) {
    Calendar fields = calendarLike(calendar);
    long millis = millisAt(time, fields);
    if (!fieldsOf(millis, fields).equals(time.withNano(0))) {
      throw missing(time, "Timestamp", fields);
    }
    Timestamp timestamp = new Timestamp(millis);
    timestamp.setNanos(time.get(ChronoField.NANO_OF_SECOND));
    return timestamp;
  }

  private static long millisAt(LocalDateTime time, Calendar fields) {
    fields.clear();
    fields.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return fields.getTimeInMillis();
  }

  /** Only the zone is taken over, as a locale's calendar may count years from another era. */
  private static Calendar calendarLike(@Nullable Calendar calendar) {
    return new GregorianCalendar(
        calendar == null ? TimeZone.getDefault() : calendar.getTimeZone(), Locale.ROOT);
  }

  private static CoppiceException missing(Object value, String legacyClass, Calendar fields) {
    return new CoppiceException(
        ErrorCode.DATE_OUT_OF_RANGE,
        "java.sql.%s cannot hold %s in time zone %s; use getObject(column, %s.class) or getString"
            .formatted(
                legacyClass,
                Values.toText(value),
                fields.getTimeZone().getID(),
                value.getClass().getSimpleName()));
  }
}
