package dev.coppice.storage.core.type;

import dev.coppice.storage.core.error.ProductLimit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Single values, as literals, binds, bounds and statistics hold them. Bulk data is in vectors,
 * where a discrete value is a count of its type's unit.
 *
 * <pre>
 * type                       value            unit
 * BOOLEAN                    Boolean          false is 0, true is 1
 * SMALLINT, INTEGER, BIGINT  Long             one
 * DECIMAL, NUMBER, DAYS      BigDecimal       the last place, but see FloatingDecimal
 * DATE                       LocalDate        a day, from 1970-01-01
 * TIMESTAMP                  LocalDateTime    a microsecond, from 1970-01-01 00:00
 * month and day intervals    Period           a month; a day
 * time intervals             Duration         a microsecond
 * DOUBLE                     Double
 * CHAR, VARCHAR              String
 * </pre>
 */
public final class Values {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private Values() {}

  /** The narrowest type that a literal of this value has. */
  public static DataType typeOf(@Nullable Object value) {
    if (value == null) {
      return DataType.NULL;
    } else if (value instanceof Long whole) {
      return whole == whole.intValue() ? DataType.INTEGER : DataType.BIGINT;
    } else if (value instanceof BigDecimal decimal) {
      int scale = Math.max(0, decimal.scale());
      return DataType.decimal(Math.max(decimal.precision() - decimal.scale(), 0) + scale, scale);
    } else if (value instanceof String) {
      return DataType.TEXT;
    } else if (value instanceof Double) {
      return DataType.DOUBLE;
    } else if (value instanceof Boolean) {
      return DataType.BOOLEAN;
    } else if (value instanceof LocalDate) {
      return DataType.DATE;
    } else if (value instanceof LocalDateTime) {
      return DataType.TIMESTAMP;
    } else if (value instanceof Period period) {
      return period.toTotalMonths() != 0 ? DataType.MONTH_INTERVAL : DataType.DAY_INTERVAL;
    } else if (value instanceof Duration) {
      return DataType.TIME_INTERVAL;
    }
    throw new IllegalArgumentException("not a SQL value: " + value.getClass());
  }

  /** A text from outside, if it is not too long to be a value. */
  public static String checkedText(String text) {
    if (text.length() > ProductLimit.TEXT_BYTES.value() / 3) {
      ProductLimit.TEXT_BYTES.check(text.length());
      ProductLimit.TEXT_BYTES.check(text.getBytes(StandardCharsets.UTF_8).length);
    }
    return text;
  }

  /** A text as a CHAR has it: without trailing blanks. */
  public static String withoutPadding(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /** The value that is this many units of a discrete type. */
  public static Object fromUnits(long units, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> units != 0;
      case SMALLINT, INTEGER, BIGINT -> units;
      case DECIMAL, NUMBER, DAYS -> BigDecimal.valueOf(units, type.isFloating() ? 0 : type.scale());
      case DATE -> LocalDate.ofEpochDay(units);
      case TIMESTAMP ->
          LocalDateTime.ofEpochSecond(
              Math.floorDiv(units, MICROS_PER_SECOND),
              (int) Math.floorMod(units, MICROS_PER_SECOND) * 1000,
              ZoneOffset.UTC);
      case MONTH_INTERVAL -> Period.ofMonths(Math.toIntExact(units));
      case DAY_INTERVAL -> Period.ofDays(Math.toIntExact(units));
      case TIME_INTERVAL -> Duration.of(units, ChronoUnit.MICROS);
      case NULL, DOUBLE, CHAR, VARCHAR -> throw new IllegalArgumentException(type + " has no unit");
    };
  }

  /** The value as a count of the type's units. It must be a value of that type, and fit a long. */
  public static long toUnits(Object value, DataType type) {
    if (value instanceof LocalDate day && type.kind() == TypeKind.DATE) {
      return day.toEpochDay();
    }
    return value instanceof Long whole && type.scale() == 0
        ? whole
        : toNumber(value, type).movePointRight(type.scale()).longValueExact();
  }

  /**
   * Where a value lies on a discrete type's number line: itself for a number, else a count of
   * units. A timestamp lies on the line of DATE between two whole days.
   */
  public static BigDecimal toNumber(Object value, DataType type) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    } else if (value instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    } else if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Period period) {
      long perDay = type.kind() == TypeKind.TIME_INTERVAL ? MICROS_PER_DAY : 1;
      return BigDecimal.valueOf(period.toTotalMonths() + period.get(ChronoUnit.DAYS) * perDay);
    } else if (value instanceof Duration duration) {
      return BigDecimal.valueOf(duration.dividedBy(ChronoUnit.MICROS.getDuration()));
    } else if (value instanceof LocalDate day && type.kind() == TypeKind.DATE) {
      return BigDecimal.valueOf(day.toEpochDay());
    }
    LocalDateTime time = toTimestamp(value);
    BigDecimal micros =
        BigDecimal.valueOf(
            time.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND
                + time.getLong(ChronoField.MICRO_OF_SECOND));
    return type.kind() == TypeKind.DATE
        ? micros.divide(BigDecimal.valueOf(MICROS_PER_DAY), MathContext.DECIMAL128)
        : micros;
  }

  /** The value of a discrete type at a place on its number line, which must be a whole unit. */
  public static Object fromNumber(BigDecimal number, DataType type) {
    if (type.isFloating()) {
      return asDeclared(number, type);
    }
    return type.isDecimal()
        ? number.setScale(type.scale(), RoundingMode.UNNECESSARY)
        : fromUnits(number.longValueExact(), type);
  }

  /**
   * Compares two values whose types mix, in the wider type. Text is ordered by code point; NaN is
   * the greatest double, and the two zeros are equal.
   */
  public static int compare(Object left, Object right) {
    if (left instanceof Long a && right instanceof Long b) {
      return Long.compare(a, b);
    } else if (left instanceof String a && right instanceof String b) {
      return compareByCodePoint(a, b);
    } else if (left instanceof Double || right instanceof Double) {
      return compareDoubles(((Number) left).doubleValue(), ((Number) right).doubleValue());
    } else if (left instanceof LocalDate || left instanceof LocalDateTime) {
      return toTimestamp(left).compareTo(toTimestamp(right));
    }
    return toNumber(left, DataType.TIME_INTERVAL)
        .compareTo(toNumber(right, DataType.TIME_INTERVAL));
  }

  public static int compareDoubles(double left, double right) {
    return Double.compare(left + 0.0, right + 0.0);
  }

  private static int compareByCodePoint(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  private static LocalDateTime toTimestamp(Object value) {
    return value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
  }

  /** The value as results and casts to text show it. */
  public static String toText(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof Period period) {
      return period.toTotalMonths() != 0
          ? period.toTotalMonths() + " months"
          : period.get(ChronoUnit.DAYS) + " days";
    } else if (value instanceof Duration) {
      return toNumber(value, DataType.TIME_INTERVAL)
              .movePointLeft(6)
              .stripTrailingZeros()
              .toPlainString()
          + " seconds";
    }
    return value.toString();
  }

  /** The value as a SQL literal, for plans and messages. */
  public static String toSql(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof String text) {
      return "'" + text.replace("'", "''") + "'";
    } else if (value instanceof LocalDate || value instanceof LocalDateTime) {
      return typeOf(value) + " '" + toText(value) + "'";
    } else if (value instanceof Period || value instanceof Duration) {
      return toText(value)
          .replaceFirst("(\\S+) (\\w+)s", "INTERVAL '$1' $2")
          .toUpperCase(Locale.ROOT);
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    return toText(value);
  }

  /** A value of the declared type as users see it: with all its places, or none to spare. */
  public static Object asDeclared(Object value, DataType type) {
    if (!type.isDecimal()) {
      return value;
    }
    BigDecimal decimal = toNumber(value, type);
    int places =
        type.dropsZeros() ? Math.max(0, decimal.stripTrailingZeros().scale()) : type.scale();
    return decimal.setScale(places, RoundingMode.UNNECESSARY);
  }
}
