package dev.coppice.engine.jdbc.value;

import static dev.coppice.engine.jdbc.value.LegacyTime.zoneOf;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A SQL value (see {@link Values}) as the Java class that a caller asks for. What does not fit is
 * an error, but float and double take the nearest value, and a date or a time that part of a
 * timestamp.
 */
public final class Coercions {
  private static final Map<Class<?>, Function<Object, Object>> CONVERSIONS =
      Map.ofEntries(
          Map.entry(String.class, Values::toText),
          Map.entry(Boolean.class, Coercions::toBoolean),
          Map.entry(Byte.class, value -> toDecimal(value).byteValueExact()),
          Map.entry(Short.class, value -> toDecimal(value).shortValueExact()),
          Map.entry(Integer.class, value -> toDecimal(value).intValueExact()),
          Map.entry(Long.class, value -> toDecimal(value).longValueExact()),
          Map.entry(BigInteger.class, value -> toDecimal(value).toBigIntegerExact()),
          Map.entry(BigDecimal.class, Coercions::toDecimal),
          Map.entry(Float.class, Coercions::toFloat),
          Map.entry(Double.class, Coercions::toDouble),
          Map.entry(LocalDate.class, Coercions::toDay),
          Map.entry(LocalDateTime.class, Coercions::toTime),
          Map.entry(LocalTime.class, Coercions::toTimeOfDay));

  private static final Map<Class<?>, BiFunction<Object, ZoneId, Object>> TO_INSTANTS =
      Map.of(
          ZonedDateTime.class, Coercions::toZoned,
          OffsetDateTime.class, (value, zone) -> toZoned(value, zone).toOffsetDateTime(),
          Instant.class, (value, zone) -> toZoned(value, zone).toInstant(),
          Calendar.class, (value, zone) -> LegacyTime.toCalendar(toTime(value), zoneOf(zone)),
          Time.class, (value, zone) -> LegacyTime.toTime(toTimeOfDay(value), zoneOf(zone)),
          java.util.Date.class,
              (value, zone) -> LegacyTime.toTimestamp(toTime(value), zoneOf(zone)),
          Date.class, (value, zone) -> LegacyTime.toDate(toDay(value), zoneOf(zone)),
          Timestamp.class, (value, zone) -> LegacyTime.toTimestamp(toTime(value), zoneOf(zone)));

  private Coercions() {}

  /** The zone is the session's, and is asked for only to make an instant. */
  public static <T> T to(Class<T> target, Object value, Supplier<ZoneId> zone) {
    if (target.isInstance(value)) {
      return target.cast(value);
    }
    Function<Object, Object> conversion = CONVERSIONS.get(target);
    if (conversion == null) {
      BiFunction<Object, ZoneId, Object> toInstant = TO_INSTANTS.get(target);
      if (toInstant == null) {
        throw mismatch(value, "a " + target.getName());
      }
      return target.cast(toInstant.apply(value, zone.get()));
    }
    try {
      return target.cast(conversion.apply(value));
    } catch (ArithmeticException e) {
      throw new CoppiceException(
          ErrorCode.NUMBER_TOO_LARGE,
          "%s does not fit a Java %s exactly; use BigDecimal, or round it"
              .formatted(Values.toSql(value), target.getSimpleName()),
          e);
    }
  }

  private static BigDecimal toDecimal(Object value) {
    if (value instanceof String || value instanceof Double) {
      try {
        return new BigDecimal(value.toString().strip());
      } catch (NumberFormatException e) {
        throw new CoppiceException(
            ErrorCode.INVALID_NUMBER, Values.toSql(value) + " is not an exact number", e);
      }
    }
    if (value instanceof Number || value instanceof Boolean) {
      return Values.toNumber(value, DataType.NUMBER);
    }
    throw mismatch(value, "a number");
  }

  private static double toDouble(Object value) {
    return value instanceof Double real ? real : toDecimal(value).doubleValue();
  }

  private static float toFloat(Object value) {
    double real = toDouble(value);
    if (Double.isFinite(real) && Math.abs(real) > Float.MAX_VALUE) {
      throw new CoppiceException(
          ErrorCode.NUMBER_TOO_LARGE,
          Values.toSql(value) + " is too large for a Java float; use double");
    }
    return (float) real;
  }

  private static boolean toBoolean(Object value) {
    String text =
        value instanceof Number
            ? toDecimal(value).stripTrailingZeros().toString()
            : value.toString().strip().toLowerCase(Locale.ROOT);
    return switch (text) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw mismatch(value, "a boolean");
    };
  }

  private static LocalDate toDay(Object value) {
    return toTime(value).toLocalDate();
  }

  /** There is no TIME type: a time of day is a timestamp on 1 January 1970, as in {@link Time}. */
  private static LocalTime toTimeOfDay(Object value) {
    if (value instanceof String text && text.matches(" *\\d\\d:.*")) {
      return toTime(LocalDate.EPOCH + " " + text.strip()).toLocalTime();
    }
    return toTime(value).toLocalTime();
  }

  /** Of an hour that comes twice in the zone, it is the later, as for a Timestamp. */
  private static ZonedDateTime toZoned(Object value, ZoneId zone) {
    LocalDateTime time = toTime(value);
    ZonedDateTime zoned = time.atZone(zone).withLaterOffsetAtOverlap();
    if (!zoned.toLocalDateTime().equals(time)) {
      throw new CoppiceException(
          ErrorCode.DATE_OUT_OF_RANGE,
          "time zone %s skips %s; use getObject(column, LocalDateTime.class) or getString"
              .formatted(zoned.getZone(), Values.toText(time)));
    }
    return zoned;
  }

  private static LocalDateTime toTime(Object value) {
    if (value instanceof LocalDateTime time) {
      return time;
    } else if (value instanceof LocalDate day) {
      return day.atStartOfDay();
    } else if (value instanceof String text) {
      String iso = text.strip().replace(' ', 'T');
      try {
        return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
      } catch (DateTimeParseException e) {
        throw new CoppiceException(
            ErrorCode.INVALID_DATE,
            Values.toSql(text) + " is not a date of the form YYYY-MM-DD [HH:MI:SS]",
            e);
      }
    }
    throw mismatch(value, "a date");
  }

  private static CoppiceException mismatch(Object value, String wanted) {
    return new CoppiceException(
        ErrorCode.INVALID_CONVERSION,
        "%s cannot be taken as %s".formatted(Values.toSql(value), wanted));
  }
}
