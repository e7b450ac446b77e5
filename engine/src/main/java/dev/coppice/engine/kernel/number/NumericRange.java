package dev.coppice.engine.kernel.number;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigInteger;
import java.util.function.IntFunction;

/** The range of each exact type, and the errors for leaving it. */
public final class NumericRange {
  public static final String FLOATING_RANGE =
      ", which has %s digits before the point and none beyond 1e%s"
          .formatted(FloatingDecimal.WHOLE_DIGITS, FloatingDecimal.LEAST_EXPONENT);

  private NumericRange() {}

  /** The digits that an exact number may have before the point. */
  public static int wholeDigits(DataType type) {
    return type.precision() - type.scale();
  }

  public static CoppiceException moreThanOneRow() {
    return new CoppiceException(
        ErrorCode.MORE_THAN_ONE_ROW,
        "a subquery that is used as a value returned more than one row; aggregate it, or add LIMIT 1");
  }

  public static CoppiceException divisionByZero(String dividend) {
    return new CoppiceException(
        ErrorCode.DIVISION_BY_ZERO,
        "division by zero: cannot divide "
            + dividend
            + " by 0; NULLIF(divisor, 0) gives NULL instead");
  }

  public static CoppiceException overflow(String calculation, DataType type) {
    return new CoppiceException(
        ErrorCode.OVERFLOW,
        "numeric overflow: "
            + calculation
            + (type.isFloating()
                ? " is out of range for NUMBER" + FLOATING_RANGE + "; cast to DOUBLE first"
                : type.isDecimal()
                    ? " has more than "
                        + wholeDigits(type)
                        + " digits before the point; cast to DOUBLE or to fewer places first"
                    : " is out of range for "
                        + type
                        + (type.isInteger() ? "; cast to DECIMAL(38,0) first" : "")));
  }

  /** Returns the numbers if all of them are values of their type. */
  public static Vector check(Vector numbers, IntFunction<CoppiceException> failure) {
    DataType type = numbers.type();
    // Dates have an error of their own, which Days.check raises.
    BigInteger greatest = (type.isDatetime() ? DataType.BIGINT : type).greatestUnits();
    BigInteger least = type.isDecimal() ? greatest.negate() : greatest.not();
    int outside =
        numbers instanceof LongVector longs
            ? greatest.bitLength() >= 63 || longs.bits() < greatest.bitLength()
                ? -1
                : firstOutside(longs, least.longValue(), greatest.longValue())
            : firstOutside((WideVector) numbers, least, greatest);
    if (outside >= 0) {
      throw failure.apply(outside);
    }
    return numbers;
  }

  /** The first row that is neither NULL nor within the bounds, or -1. */
  public static int firstOutside(LongVector numbers, long least, long greatest) {
    if (new LongBounds(least, greatest).encloses(numbers.bounds())) {
      return -1;
    }
    long[] values = numbers.values();
    for (int row = 0; row < numbers.size(); row++) {
      if ((values[row] < least || values[row] > greatest) && !numbers.isNull(row)) {
        return row;
      }
    }
    return -1;
  }

  private static int firstOutside(WideVector numbers, BigInteger least, BigInteger greatest) {
    long leastHigh = Decimals.highBits(least);
    long leastLow = least.longValue();
    long greatestHigh = Decimals.highBits(greatest);
    long greatestLow = greatest.longValue();
    long[] highs = numbers.highs();
    long[] lows = numbers.lows();
    long spread = 0;
    for (int row = 0; row < numbers.size(); row++) {
      spread |= highs[row] ^ (highs[row] >> 63);
    }
    for (int row = 0; spread >= greatestHigh && row < numbers.size(); row++) {
      if ((Decimals.compare(highs[row], lows[row], leastHigh, leastLow) < 0
              || Decimals.compare(highs[row], lows[row], greatestHigh, greatestLow) > 0)
          && !numbers.isNull(row)) {
        return row;
      }
    }
    return -1;
  }
}
