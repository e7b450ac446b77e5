package dev.coppice.storage.type;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.EnumSet;
import java.util.Optional;

/**
 * A SQL type. Every type admits NULL.
 *
 * @param precision the digits of an exact number or a timestamp, or the characters of a text; 0
 *     where a timestamp or a text has no limit of its own
 * @param scale the digits after the point of a decimal
 */
public record DataType(Kind kind, int precision, int scale) {
  public static final int MAX_PRECISION = 38;
  public static final int SECOND_PLACES = 6;

  /** The digits of a timestamp up to its seconds. */
  private static final int WHOLE_SECONDS = 14;

  public static final DataType NULL = of(Kind.NULL);
  public static final DataType BOOLEAN = of(Kind.BOOLEAN);
  public static final DataType SMALLINT = new DataType(Kind.SMALLINT, 5, 0);
  public static final DataType INTEGER = new DataType(Kind.INTEGER, 10, 0);
  public static final DataType BIGINT = new DataType(Kind.BIGINT, 19, 0);

  /** The places of a quotient, and the most that a product keeps, unless an operand has more. */
  public static final int QUOTIENT_PLACES = 16;

  /** Its scale is only a bound: each value has its own (see {@link FloatingDecimal}). */
  public static final DataType NUMBER =
      new DataType(
          Kind.NUMBER,
          FloatingDecimal.WHOLE_DIGITS + FloatingDecimal.MAX_SCALE,
          FloatingDecimal.MAX_SCALE);

  public static final DataType DAYS = new DataType(Kind.DAYS, MAX_PRECISION, QUOTIENT_PLACES);
  public static final DataType DOUBLE = of(Kind.DOUBLE);
  public static final DataType TEXT = of(Kind.VARCHAR);
  public static final DataType DATE = of(Kind.DATE);
  public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final DataType MONTH_INTERVAL = of(Kind.MONTH_INTERVAL);
  public static final DataType DAY_INTERVAL = of(Kind.DAY_INTERVAL);
  public static final DataType TIME_INTERVAL = of(Kind.TIME_INTERVAL);

  private static DataType of(Kind kind) {
    return new DataType(kind, 0, 0);
  }

  public static DataType decimal(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new CoppiceException(
          ErrorCode.INVALID_TYPE,
          "DECIMAL(%s,%s) is not a type: the precision must be 1 to 38, and the scale 0 to the precision"
              .formatted(precision, scale));
    }
    return new DataType(Kind.DECIMAL, precision, scale);
  }

  /** The decimal with the most room for values of a working scale. */
  public static DataType widestDecimal(int scale) {
    return scale > MAX_PRECISION ? NUMBER : decimal(MAX_PRECISION, scale);
  }

  /** A timestamp that keeps so many places of a second. */
  public static DataType timestamp(int places) {
    return places == SECOND_PLACES
        ? TIMESTAMP
        : new DataType(Kind.TIMESTAMP, WHOLE_SECONDS + places, 0);
  }

  public static DataType varchar(int length) {
    return new DataType(Kind.VARCHAR, length, 0);
  }

  public static DataType character(int length) {
    return new DataType(Kind.CHAR, length, 0);
  }

  public boolean isInteger() {
    return kind == Kind.SMALLINT || kind == Kind.INTEGER || kind == Kind.BIGINT;
  }

  public boolean isDecimal() {
    return kind == Kind.DECIMAL || dropsZeros();
  }

  /** Whether this is a decimal that is shown without trailing zeros. */
  public boolean dropsZeros() {
    return kind == Kind.NUMBER || kind == Kind.DAYS;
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
    return isInteger() || isDecimal();
  }

  public boolean isNumber() {
    return isExactNumber() || kind == Kind.DOUBLE;
  }

  public boolean isText() {
    return kind == Kind.CHAR || kind == Kind.VARCHAR;
  }

  public boolean isDatetime() {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP;
  }

  /** The places of a second that a timestamp keeps. */
  public int secondPlaces() {
    return precision == 0 ? SECOND_PLACES : precision - WHOLE_SECONDS;
  }

  public boolean isInterval() {
    return kind == Kind.MONTH_INTERVAL || kind == Kind.DAY_INTERVAL || kind == Kind.TIME_INTERVAL;
  }

  /** Whether values are counts of some unit, so that each has a next one. */
  public boolean isDiscrete() {
    return !isText() && kind != Kind.DOUBLE;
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
    if (equals(other) || other.kind == Kind.NULL) {
      return Optional.of(this);
    }
    if (kind == Kind.NULL) {
      return Optional.of(other);
    }
    if (isNumber() && other.isNumber()) {
      return Optional.of(commonNumber(other));
    }
    if (isText() && other.isText()) {
      boolean unlimited = precision == 0 || other.precision == 0;
      int length = unlimited ? 0 : Math.max(precision, other.precision);
      return Optional.of(
          kind == Kind.CHAR || other.kind == Kind.CHAR ? character(length) : varchar(length));
    }
    if (isDatetime() && other.isDatetime()) {
      return Optional.of(TIMESTAMP);
    }
    if (EnumSet.of(kind, other.kind).equals(EnumSet.of(Kind.DAY_INTERVAL, Kind.TIME_INTERVAL))) {
      return Optional.of(TIME_INTERVAL);
    }
    return Optional.empty();
  }

  private DataType commonNumber(DataType other) {
    if (kind == Kind.DOUBLE || other.kind == Kind.DOUBLE) {
      return DOUBLE;
    }
    if (isInteger() && other.isInteger()) {
      return precision >= other.precision ? this : other;
    }
    if (isFloating() || other.isFloating()) {
      return NUMBER;
    }
    int places = Math.max(scale, other.scale);
    if ((kind == Kind.DAYS || other.kind == Kind.DAYS) && places <= DAYS.scale) {
      return DAYS;
    }
    int wholeDigits = Math.max(precision - scale, other.precision - other.scale);
    boolean bare = dropsZeros() || other.dropsZeros();
    return new DataType(
        bare ? Kind.NUMBER : Kind.DECIMAL, Math.min(MAX_PRECISION, wholeDigits + places), places);
  }

  /** The type as SQL spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case CHAR, VARCHAR -> precision == 0 ? kind.name() : kind + "(" + precision + ")";
      case TIMESTAMP -> precision == 0 ? kind.name() : kind + "(" + secondPlaces() + ")";
      case DAYS -> Kind.NUMBER.name();
      case MONTH_INTERVAL -> "INTERVAL YEAR TO MONTH";
      case DAY_INTERVAL -> "INTERVAL DAY";
      case TIME_INTERVAL -> "INTERVAL DAY TO SECOND";
      default -> kind.name();
    };
  }
}
