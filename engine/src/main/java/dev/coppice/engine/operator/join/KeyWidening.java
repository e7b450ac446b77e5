package dev.coppice.engine.operator.join;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Brings the keys of both sides of a join to the type that they are compared in. */
final class KeyWidening {
  private KeyWidening() {}

  /**
   * The keys in the common type. That type has at most 38 digits, so the side with fewer places may
   * have keys that it cannot hold. These are beyond every key of the other side, and become a
   * number that no decimal equals: they match nothing, and yet are not NULL.
   */
  static Vector widen(Vector keys, DataType type) {
    if (keys.type().equals(type)) {
      return keys;
    }
    if (type.isFloating() && keys instanceof WideVector wide) {
      return floating(wide);
    }
    int room = type.precision() - type.scale();
    boolean allFit =
        !type.isDecimal()
            || !keys.type().isExactNumber()
            || keys.type().precision() - keys.type().scale() <= room
            || (keys instanceof LongVector && room > Decimals.LONG_DIGITS);
    return allFit ? Conversions.widen(keys, type) : widenThoseThatFit(keys, type, room);
  }

  private static Vector floating(WideVector keys) {
    long[] highs = new long[keys.size()];
    long[] lows = new long[keys.size()];
    FloatingDecimal key = new FloatingDecimal();
    for (int row = 0; row < lows.length; row++) {
      YieldPoint.passAt(row);
      boolean fits =
          !keys.isNull(row)
              && key.set(keys.highs()[row], keys.lows()[row], keys.type().scale()).encode();
      highs[row] = fits ? key.high() : Long.MAX_VALUE;
      lows[row] = key.low();
    }
    return new WideVector(DataType.NUMBER, highs, lows, lows.length, keys.nulls());
  }

  private static Vector widenThoseThatFit(Vector keys, DataType type, int wholeDigits) {
    BigDecimal limit = BigDecimal.TEN.pow(wholeDigits);
    DataType limitType = DataType.decimal(DataType.MAX_PRECISION, keys.type().scale());
    Vector limits = Vectors.of(limitType, List.of(limit.negate(), limit));
    WideVector given = WideVector.of(keys);
    boolean[] leftOut = new boolean[keys.size()];
    for (int row = 0; row < leftOut.length; row++) {
      YieldPoint.passAt(row);
      leftOut[row] =
          keys.isNull(row)
              || given.compare(row, limits, 0) <= 0
              || given.compare(row, limits, 1) >= 0;
    }
    WideVector fitting = WideVector.of(Conversions.widen(keys.withNulls(leftOut), type));
    long[] highs = new long[keys.size()];
    Arrays.setAll(highs, row -> leftOut[row] ? Long.MAX_VALUE : fitting.highs()[row]);
    return new WideVector(type, highs, fitting.lows(), keys.size(), keys.nulls());
  }
}
