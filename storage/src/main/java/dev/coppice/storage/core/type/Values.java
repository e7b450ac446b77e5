package dev.coppice.storage.core.type;

import dev.coppice.storage.core.error.ProductLimit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Single values, as literals, binds, bounds and statistics hold them: objects of the class that
 * their {@link TypeKind} names. Bulk data is in vectors.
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
    }
    return DataType.of(TypeKind.of(value));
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
    return type.isDecimal()
        ? BigDecimal.valueOf(units, type.isFloating() ? 0 : type.scale())
        : type.kind().fromUnits(units);
  }

  /** The value as a count of the type's units. It must be a value of that type, and fit a long. */
  public static long toUnits(Object value, DataType type) {
    if (value instanceof Long whole && type.scale() == 0) {
      return whole;
    }
    return !type.isDecimal() && TypeKind.of(value) == type.kind()
        ? type.kind().toUnits(value)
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
    }
    TypeKind own = TypeKind.of(value);
    BigDecimal units = BigDecimal.valueOf(own.toUnits(value));
    return own.unitSize() == type.kind().unitSize()
        ? units
        : units
            .multiply(BigDecimal.valueOf(own.unitSize()))
            .divide(BigDecimal.valueOf(type.kind().unitSize()), MathContext.DECIMAL128);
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
    } else if (!(left instanceof Number) && left.getClass() == right.getClass()) {
      return Long.compare(TypeKind.of(left).toUnits(left), TypeKind.of(right).toUnits(right));
    }
    // A BIGINT counts the smallest unit.
    return toNumber(left, DataType.BIGINT).compareTo(toNumber(right, DataType.BIGINT));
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

  /** The value as results and casts to text show it. */
  public static String toText(Object value) {
    return TypeKind.of(value).toText(value);
  }

  /** The value as a SQL literal, for plans and messages. */
  public static String toSql(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    TypeKind kind = TypeKind.of(value);
    String text = kind.toText(value);
    return switch (kind.family()) {
      case NUMBER -> text;
      case BOOLEAN -> text.toUpperCase(Locale.ROOT);
      case TEXT -> "'" + text.replace("'", "''") + "'";
      case INTERVAL ->
          text.replaceFirst("(\\S+) (\\w+)s", "INTERVAL '$1' $2").toUpperCase(Locale.ROOT);
      default -> kind + " '" + text + "'";
    };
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
