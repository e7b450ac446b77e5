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
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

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

  /** Making a calendar for each value would slow a batch down. */
  static LocalDate dayOf(Date day, TimeZone zone) {
    long millis = millisOf(day);
    if (millis < GREGORIAN_MILLIS) {
      return fieldsOf(day, zone).toLocalDate();
    }
    return LocalDate.ofEpochDay(Math.floorDiv(millis + zone.getOffset(millis), MILLIS_PER_DAY));
  }

  /** The local time of an instant. Throws if it would read back as another instant. */
  public static LocalDateTime timeOf(java.util.Date time, TimeZone zone) {
    long millis = millisOf(time);
    int offset = zone.getOffset(millis);
    int setBack = offset - zone.getOffset(millis + MILLIS_PER_DAY);
    if (setBack > 0 && zone.getOffset(millis + setBack) != offset) {
      throw repeated(Instant.ofEpochMilli(millis), zone.getID());
    } else if (time instanceof Timestamp exact) {
      return millis >= GREGORIAN_MILLIS
          ? LocalDateTime.ofEpochSecond(
              Math.floorDiv(millis + offset, 1000), exact.getNanos(), ZoneOffset.UTC)
          : fieldsOf(time, zone).withNano(exact.getNanos());
    }
    return fieldsOf(time, zone);
  }

  static CoppiceException repeated(Instant instant, String zone) {
    return Instants.repeated(
        instant.toString(), zone, "bind a LocalDateTime, or run the JVM in UTC");
  }

  static Calendar toCalendar(LocalDateTime time, TimeZone zone) {
    Calendar calendar = calendarIn(zone);
    calendar.setTime(toTimestamp(time, zone));
    return calendar;
  }

  public static Time toTime(LocalTime time, TimeZone zone) {
    return new Time(millisOf(toTimestamp(LocalDate.EPOCH.atTime(time), zone)));
  }

  /** What the zone's clock shows at that instant, to the millisecond. */
  public static LocalDateTime fieldsOf(java.util.Date instant, TimeZone zone) {
    return fieldsOf(millisOf(instant), calendarIn(zone));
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

  public static Date toDate(LocalDate day, TimeZone zone) {
    Calendar fields = calendarIn(zone);
    long millis = millisAt(day.atStartOfDay(), fields);
    if (!fieldsOf(millis, fields).toLocalDate().equals(day)) {
      throw missing(day, "Date", fields);
    }
    return new Date(millis);
  }

  public static Timestamp toTimestamp(LocalDateTime time, TimeZone zone) {
    Calendar fields = calendarIn(zone);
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

  /**
   * Of a caller's calendar only the zone counts, as a locale's may count years from another era.
   */
  private static Calendar calendarIn(TimeZone zone) {
    return new GregorianCalendar(zone, Locale.ROOT);
  }

  /** The JVM's own is the usual one, and much quicker to get than any other. */
  static TimeZone zoneOf(ZoneId zone) {
    TimeZone own = TimeZone.getDefault();
    return own.toZoneId().equals(zone) ? own : TimeZone.getTimeZone(zone);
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
