package dev.coppice.storage.core.type;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.TypeKind.Family;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type. Every type admits NULL.
 *
 * @param precision the digits of an exact number or a timestamp, or the characters of a text; 0
 *     where a timestamp or a text has no limit of its own
 * @param scale the digits after the point of a decimal
 */
public record DataType(TypeKind kind, int precision, int scale) {
  public static final int MAX_PRECISION = 38;
  public static final int SECOND_PLACES = 6;

  /** The digits of a timestamp up to its seconds. */
  private static final int WHOLE_SECONDS = 14;

  public static final DataType NULL = of(TypeKind.NULL);
  public static final DataType BOOLEAN = of(TypeKind.BOOLEAN);
  public static final DataType SMALLINT = new DataType(TypeKind.SMALLINT, 5, 0);
  public static final DataType INTEGER = new DataType(TypeKind.INTEGER, 10, 0);
  public static final DataType BIGINT = new DataType(TypeKind.BIGINT, 19, 0);

  /** The places of a quotient, and the most that a product keeps, unless an operand has more. */
  public static final int QUOTIENT_PLACES = 16;

  /** Its scale is only a bound: each value has its own (see {@link FloatingDecimal}). */
  public static final DataType NUMBER =
      new DataType(
          TypeKind.NUMBER,
          FloatingDecimal.WHOLE_DIGITS + FloatingDecimal.MAX_SCALE,
          FloatingDecimal.MAX_SCALE);

  public static final DataType DAYS = new DataType(TypeKind.DAYS, MAX_PRECISION, QUOTIENT_PLACES);
  public static final DataType DOUBLE = of(TypeKind.DOUBLE);
  public static final DataType TEXT = of(TypeKind.VARCHAR);
  public static final DataType DATE = of(TypeKind.DATE);
  public static final DataType TIMESTAMP = of(TypeKind.TIMESTAMP);
  public static final DataType MONTH_INTERVAL = of(TypeKind.MONTH_INTERVAL);
  public static final DataType DAY_INTERVAL = of(TypeKind.DAY_INTERVAL);
  public static final DataType TIME_INTERVAL = of(TypeKind.TIME_INTERVAL);

  /** The type of a kind that has the most digits, or no limit on its length. */
  public static DataType of(TypeKind kind) {
    return switch (kind) {
      case SMALLINT -> SMALLINT;
      case INTEGER -> INTEGER;
      case BIGINT -> BIGINT;
      case DECIMAL -> decimal(MAX_PRECISION, MAX_PRECISION);
      case NUMBER -> NUMBER;
      case DAYS -> DAYS;
      default -> new DataType(kind, 0, 0);
    };
  }

  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new CoppiceException(
          ErrorCode.INVALID_TYPE,
          "DECIMAL(%s,%s) is not a type: the precision must be 1 to 38, and the scale 0 to the precision"
              .formatted(precision, scale));
    }
    return new DataType(TypeKind.DECIMAL, precision, scale);
  }

  /** The decimal with the most room for values of a working scale. */
  public static DataType widestDecimal(int scale) {
    return scale > MAX_PRECISION ? NUMBER : decimal(MAX_PRECISION, scale);
  }

  /** A timestamp that keeps so many places of a second. */
  public static DataType timestamp(int places) {
    return places == SECOND_PLACES
        ? TIMESTAMP
        : new DataType(TypeKind.TIMESTAMP, WHOLE_SECONDS + places, 0);
  }

  public static DataType varchar(int length) {
    return new DataType(TypeKind.VARCHAR, length, 0);
  }

  public static DataType character(int length) {
    return new DataType(TypeKind.CHAR, length, 0);
  }

  public PhysicalType physicalType() {
    return kind.physicalType();
  }

  public boolean isInteger() {
    return isNumber() && physicalType() == PhysicalType.LONG;
  }

  public boolean isDecimal() {
    return physicalType() == PhysicalType.DECIMAL;
  }

  /** Whether this is a decimal that is shown without trailing zeros. */
  public boolean dropsZeros() {
    return kind == TypeKind.NUMBER || kind == TypeKind.DAYS;
  }

  /** Whether each value has a scale of its own. A vector of such a type holds keys. */
  public boolean isFloating() {
    return scale == FloatingDecimal.MAX_SCALE;
  }

  /** The precision and scale that catalogs list: for NUMBER, those that it always keeps. */
  public DataType listed() {
    return isFloating() ? narrowedToScale(FloatingDecimal.PLACES) : this;
  }

  /** The type of a column that stores values of this one, as CREATE TABLE AS makes it. */
  public DataType asColumn() {
    return dropsZeros() ? NUMBER : this;
  }

  public boolean isExactNumber() {
    return isNumber() && isDiscrete();
  }

  /** Whether equal values of both types are the same count of their unit. */
  public boolean hasUnitOf(DataType other) {
    return (kind() == other.kind() || (isExactNumber() && other.isExactNumber()))
        && scale() == other.scale();
  }

  public boolean isNumber() {
    return kind.family() == Family.NUMBER;
  }

  public boolean isText() {
    return kind.family() == Family.TEXT;
  }

  public boolean isDatetime() {
    return kind.family() == Family.DATETIME;
  }

  /** The places of a second that a timestamp keeps. */
  public int secondPlaces() {
    return precision == 0 ? SECOND_PLACES : precision - WHOLE_SECONDS;
  }

  public boolean isInterval() {
    return kind.family() == Family.INTERVAL;
  }

  public boolean isDiscrete() {
    return physicalType().isDiscrete();
  }

  /** The greatest count of units that is a value of this discrete type, unless it is floating. */
  public BigInteger greatestUnits() {
    return isDecimal()
        ? Decimals.allNines(Math.min(precision, MAX_PRECISION))
        : BigInteger.valueOf(kind.greatest());
  }

  /**
   * This decimal with fewer places, for data that is known to need no more. Integers in a bare
   * NUMBER column run at scale 0, and so as fast as BIGINT. Any other type is returned as it is.
   */
  public DataType narrowedToScale(int places) {
    if (isFloating() && places > FloatingDecimal.PLACES) {
      return this;
    }
    // A type has at least one digit, so one with none before the point keeps one after it.
    int kept = Math.max(places, precision == scale ? 1 : 0);
    return isDecimal() && kept < scale ? new DataType(kind, precision - scale + kept, kept) : this;
  }

  /**
   * The type that holds the values of both, as CASE, UNION and comparisons need; empty if the two
   * do not mix. Past 38 digits the scale is kept, so that a value overflows and is never rounded.
   */
  public Optional<DataType> commonWith(DataType other) {
    if (equals(other) || other.kind == TypeKind.NULL) {
      return Optional.of(this);
    }
    if (kind == TypeKind.NULL) {
      return Optional.of(other);
    }
    if (isNumber() && other.isNumber()) {
      return Optional.of(commonNumber(other));
    }
    if (isText() && other.isText()) {
      boolean unlimited = precision == 0 || other.precision == 0;
      int length = unlimited ? 0 : Math.max(precision, other.precision);
      return Optional.of(kind == other.kind ? new DataType(kind, length, 0) : varchar(length));
    }
    if (isDatetime() && other.isDatetime()) {
      return Optional.of(TIMESTAMP);
    }
    if (EnumSet.of(kind, other.kind)
        .equals(EnumSet.of(TypeKind.DAY_INTERVAL, TypeKind.TIME_INTERVAL))) {
      return Optional.of(TIME_INTERVAL);
    }
    return Optional.empty();
  }

  private DataType commonNumber(DataType other) {
    if (kind == TypeKind.DOUBLE || other.kind == TypeKind.DOUBLE) {
      return DOUBLE;
    }
    if (isInteger() && other.isInteger()) {
      return precision >= other.precision ? this : other;
    }
    if (isFloating() || other.isFloating()) {
      return NUMBER;
    }
    int places = Math.max(scale, other.scale);
    if ((kind == TypeKind.DAYS || other.kind == TypeKind.DAYS) && places <= DAYS.scale) {
      return DAYS;
    }
    int wholeDigits = Math.max(precision - scale, other.precision - other.scale);
    boolean bare = dropsZeros() || other.dropsZeros();
    return new DataType(
        bare ? TypeKind.NUMBER : TypeKind.DECIMAL,
        Math.min(MAX_PRECISION, wholeDigits + places),
        places);
  }

  /** The type as SQL spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> precision == 0 ? kind.name() : kind + "(" + precision + ")";
      case TIMESTAMP -> precision == 0 ? kind.name() : kind + "(" + secondPlaces() + ")";
      case DAYS -> TypeKind.NUMBER.name();
      case MONTH_INTERVAL -> "INTERVAL YEAR TO MONTH";
      case DAY_INTERVAL -> "INTERVAL DAY";
      case TIME_INTERVAL -> "INTERVAL DAY TO SECOND";
      default -> kind.name();
    };
  }

  /**
   * Written out, as types are compared all the time and a record's own methods are slow to warm up.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataType type
        && kind == type.kind
        && precision == type.precision
        && scale == type.scale;
  }

  @Override
  public int hashCode() {
    return (kind.name().hashCode() * 31 + precision) * 31 + scale;
  }
}
