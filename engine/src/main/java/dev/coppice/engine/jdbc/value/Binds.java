package dev.coppice.engine.jdbc.value;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.Instants;
import dev.coppice.planner.expression.Literal;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.TimeZone;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Java objects as SQL values. A statement is planned for the types of its binds, so the type
 * follows the Java class (and a decimal's scale), and not the size of the value.
 *
 * @param zone that of the session, in which instants become local times
 */
public record Binds(Supplier<ZoneId> zone) {
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 1, 0, 0);
  private static final LocalDateTime LATEST =
      LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_999);

  public Literal of(@Nullable Object value) {
    if (value == null || value instanceof Boolean || value instanceof Double) {
      return Literal.of(value);
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return new Literal(((Number) value).longValue(), DataType.INTEGER);
    } else if (value instanceof Long) {
      return new Literal(value, DataType.BIGINT);
    } else if (value instanceof Float) {
      // By its digits, so that 0.1f is 0.1 and not 0.10000000149.
      return Literal.of(Double.valueOf(value.toString()));
    } else if (value instanceof BigDecimal decimal) {
      return decimal(decimal);
    } else if (value instanceof BigInteger whole) {
      return decimal(new BigDecimal(whole));
    } else if (value instanceof CharSequence || value instanceof Character) {
      return text(Values.checkedText(value.toString()));
    } else if (value instanceof LocalDate day) {
      checkYear(day.atStartOfDay());
      return new Literal(day, DataType.DATE);
    } else if (value instanceof LocalDateTime time) {
      checkYear(time);
      return Literal.of(time.truncatedTo(ChronoUnit.MICROS));
    } else if (value instanceof Date day) {
      return of(LegacyTime.dayOf(day, legacyZone()));
    } else if (value instanceof Time time) {
      return of(LegacyTime.fieldsOf(time, legacyZone()).toLocalTime());
    } else if (value instanceof java.util.Date time) {
      return of(LegacyTime.timeOf(time, legacyZone()));
    } else if (value instanceof Calendar calendar) {
      return of(LegacyTime.timeOf(calendar.getTime(), calendar.getTimeZone()));
    } else if (value instanceof LocalTime time) {
      return of(LocalDate.EPOCH.atTime(time));
    } else if (value instanceof OffsetDateTime time) {
      return instant(time.toInstant());
    } else if (value instanceof ZonedDateTime time) {
      return instant(time.toInstant());
    } else if (value instanceof Instant instant) {
      return instant(instant);
    } else if (value instanceof Period period) {
      return period(period);
    } else if (value instanceof Duration duration) {
      return duration(duration);
    }
    throw new CoppiceException(
        ErrorCode.UNSUPPORTED,
        "a %s cannot be bound; use a number, String, Boolean, LocalDate or LocalDateTime"
            .formatted(value.getClass().getName()));
  }

  private TimeZone legacyZone() {
    return LegacyTime.zoneOf(zone.get());
  }

  /** As the session's clock shows it, like a {@link Timestamp} and like SYSDATE. */
  private Literal instant(Instant instant) {
    try {
      ZoneId clock = zone.get();
      if (new Instants(clock).isRepeated(instant)) {
        throw LegacyTime.repeated(instant, clock.getId());
      }
      return of(LocalDateTime.ofInstant(instant, clock));
    } catch (DateTimeException e) {
      throw new CoppiceException(
          ErrorCode.DATE_OUT_OF_RANGE, instant + " is outside the years 1 to 9999", e);
    }
  }

  private static Literal period(Period period) {
    long months = period.toTotalMonths();
    long days = period.get(ChronoUnit.DAYS);
    if (months != 0 && days != 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          period + " has both months and days, and an interval only one of them; bind two");
    }
    checkSpan(period, Math.abs(months) / 12 + Math.abs(days) / 365);
    return Literal.of(months != 0 ? Period.ofMonths((int) months) : Period.ofDays((int) days));
  }

  private static Literal duration(Duration duration) {
    checkSpan(duration, Math.abs(duration.toDays()) / 365);
    return Literal.of(duration.truncatedTo(ChronoUnit.MICROS));
  }

  private static void checkSpan(Object interval, long years) {
    if (years > 10_100) {
      throw new CoppiceException(
          ErrorCode.DATE_OUT_OF_RANGE, interval + " is longer than all the years from 1 to 9999");
    }
  }

  /** The value converted to one of {@link Types}, which a number must fit without loss. */
  public Literal of(@Nullable Object value, int sqlType) {
    Object plain = of(value).value();
    Target target = Target.of(sqlType);
    if (plain == null) {
      return new Literal(null, target == null ? DataType.NULL : target.ofNull());
    } else if (target == null) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED, "no SQL type here matches java.sql.Types code " + sqlType);
    }
    return of(
        target.javaClass() == Object.class ? value : Coercions.to(target.javaClass(), plain, zone));
  }

  /** What a code of {@link Types} asks for: the class of a value, and the type of a NULL. */
  private record Target(Class<?> javaClass, DataType ofNull) {
    static @Nullable Target of(int sqlType) {
      return switch (sqlType) {
        case Types.BIT, Types.BOOLEAN -> new Target(Boolean.class, DataType.BOOLEAN);
        case Types.TINYINT, Types.SMALLINT, Types.INTEGER ->
            new Target(Integer.class, DataType.INTEGER);
        case Types.BIGINT -> new Target(Long.class, DataType.BIGINT);
        case Types.DECIMAL, Types.NUMERIC ->
            new Target(BigDecimal.class, DataType.decimal(Decimals.LONG_DIGITS, 0));
        case Types.REAL, Types.FLOAT, Types.DOUBLE -> new Target(Double.class, DataType.DOUBLE);
        case Types.CHAR,
            Types.VARCHAR,
            Types.LONGVARCHAR,
            Types.NCHAR,
            Types.NVARCHAR,
            Types.LONGNVARCHAR,
            Types.CLOB,
            Types.NCLOB ->
            new Target(String.class, DataType.TEXT);
        case Types.DATE -> new Target(LocalDate.class, DataType.DATE);
        case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
            new Target(LocalDateTime.class, DataType.TIMESTAMP);
        case Types.TIME -> new Target(LocalTime.class, DataType.TIMESTAMP);
        case Types.OTHER, Types.JAVA_OBJECT -> new Target(Object.class, DataType.NULL);
        default -> null;
      };
    }
  }

  /** Likewise, with a decimal rounded to the scale. */
  public Literal of(@Nullable Object value, int sqlType, int scale) {
    if (value == null || (sqlType != Types.DECIMAL && sqlType != Types.NUMERIC)) {
      return of(value, sqlType);
    }
    Object number = value instanceof BigDecimal ? value : requireNonNull(of(value).value());
    return decimal(
        Coercions.to(BigDecimal.class, number, zone).setScale(scale, RoundingMode.HALF_UP));
  }

  private static Literal decimal(BigDecimal given) {
    BigDecimal value = digits(given) > DataType.MAX_PRECISION ? given.stripTrailingZeros() : given;
    long digits = digits(value);
    if (digits > DataType.MAX_PRECISION) {
      return number(value);
    }
    int scale = Math.max(0, value.scale());
    int precision = digits <= Decimals.LONG_DIGITS ? Decimals.LONG_DIGITS : DataType.MAX_PRECISION;
    return new Literal(
        value.setScale(scale, RoundingMode.UNNECESSARY), DataType.decimal(precision, scale));
  }

  /**
   * For more digits than a DECIMAL has, as in a BigDecimal that was made of a double. If any are
   * dropped, the last that stays is never 0 or 5. So the value compares with any of fewer places,
   * and rounds to fewer, just as the given one does.
   */
  private static Literal number(BigDecimal value) {
    if (!FloatingDecimal.isInRange(value)) {
      throw new CoppiceException(
          ErrorCode.NUMBER_TOO_LARGE,
          value
              + " has more than 38 digits, and is outside the range of NUMBER; round it, or bind a double");
    }
    BigDecimal cut = value.setScale(FloatingDecimal.round(value).scale(), RoundingMode.DOWN);
    if (cut.compareTo(value) != 0 && cut.unscaledValue().mod(BigInteger.valueOf(5)).signum() == 0) {
      cut = cut.add(BigDecimal.valueOf(value.signum(), cut.scale()));
    }
    return new Literal(cut, DataType.NUMBER);
  }

  private static long digits(BigDecimal value) {
    return Math.max(0, (long) value.precision() - value.scale()) + Math.max(0, value.scale());
  }

  private static Literal text(String text) {
    for (int at = 0; at < text.length(); ) {
      int codePoint = text.codePointAt(at);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT,
            "the text is not valid Unicode: it has half a surrogate pair at index " + at);
      }
      at += Character.charCount(codePoint);
    }
    return new Literal(text, DataType.TEXT);
  }

  private static void checkYear(LocalDateTime time) {
    if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
      throw new CoppiceException(
          ErrorCode.DATE_OUT_OF_RANGE, Values.toText(time) + " is outside the years 1 to 9999");
    }
  }
}
