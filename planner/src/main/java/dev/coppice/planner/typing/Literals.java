package dev.coppice.planner.typing;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** Reads numbers, dates and timestamps as exactly the values that are written. */
public final class Literals {
  private Literals() {}

  /** A numeric literal of SQL: a DOUBLE if it has an exponent, and otherwise exact. */
  public static Literal number(String spelling) {
    if (spelling.indexOf('e') < 0 && spelling.indexOf('E') < 0) {
      return exactNumber(spelling);
    }
    double value = Double.parseDouble(spelling);
    if (Double.isInfinite(value)) {
      throw new CoppiceException(ErrorCode.OVERFLOW, spelling + " is out of the range of DOUBLE");
    }
    return Literal.of(value);
  }

  static Literal exactNumber(String spelling) {
    ProductLimit.NUMBER_LENGTH.check(spelling.strip().length());
    BigDecimal value;
    try {
      value = new BigDecimal(spelling.strip());
    } catch (NumberFormatException notANumber) {
      throw new CoppiceException(
          ErrorCode.INVALID_NUMBER, Values.toSql(spelling) + " is not a number", notANumber);
    }
    long wholeDigits = Math.max(0, (long) value.precision() - value.scale());
    if (wholeDigits + Math.max(0, value.scale()) > DataType.MAX_PRECISION) {
      throw new CoppiceException(
          ErrorCode.OVERFLOW,
          "the number %s has more than 38 digits; shorten it, or use a DOUBLE".formatted(spelling));
    }
    if (value.scale() > 0) {
      return Literal.of(value);
    }
    BigInteger whole = value.toBigIntegerExact();
    return whole.bitLength() < Long.SIZE
        ? Literal.of(whole.longValueExact())
        : Literal.of(new BigDecimal(whole));
  }

  /** A DATE if that is preferred and the text has no time of day, and otherwise a TIMESTAMP. */
  public static Literal datetime(String spelling, DataType preferred, FunctionLibrary library) {
    Cast cast = new Cast(Literal.of(spelling), DataType.TIMESTAMP, null);
    LocalDateTime time = (LocalDateTime) requireNonNull(library.fold(cast));
    boolean isDay =
        preferred.kind() == TypeKind.DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT);
    return isDay ? Literal.of(time.toLocalDate()) : Literal.of(time);
  }
}
