package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Stores decimals in 128 bits, if no scale makes them fit a long. */
final class WideEncoder {
  private WideEncoder() {}

  /** The same decimals at the least scale that holds them, as longs if they then fit. */
  static Vector atLeastScale(Vector decimals) {
    if (decimals.type().isFloating()) {
      return FloatingVectors.atCommonScale(decimals);
    }
    WideVector values = WideVector.of(decimals);
    int spare = values.type().scale();
    BigInteger divisor = BigInteger.TEN.pow(spare);
    for (int row = 0; spare > 0 && row < values.size(); row++) {
      YieldPoint.passAt(row);
      while (!values.isNull(row) && values.unscaled(row).remainder(divisor).signum() != 0) {
        divisor = BigInteger.TEN.pow(--spare);
      }
    }
    return spare == 0
        ? values
        : divided(values, values.type().narrowedToScale(values.type().scale() - spare));
  }

  private static Vector divided(WideVector values, DataType type) {
    BigInteger divisor = BigInteger.TEN.pow(values.type().scale() - type.scale());
    long[] highs = new long[values.size()];
    long[] lows = new long[values.size()];
    for (int row = 0; row < lows.length; row++) {
      YieldPoint.passAt(row);
      BigInteger quotient = values.unscaled(row).divide(divisor);
      highs[row] = Decimals.highBits(quotient);
      lows[row] = quotient.longValue();
    }
    return new WideVector(type, highs, lows, lows.length, values.nulls()).narrowed();
  }

  static Encoding encode(WideVector decimals, int valueCount) {
    int scale = decimals.type().scale();
    ByteBuffer encoded = ArrowColumn.allocate(16 * decimals.size());
    DistinctSketch.Builder sketch = new DistinctSketch.Builder(valueCount);
    for (int row = 0; row < decimals.size(); row++) {
      if (!decimals.isNull(row)) {
        long high = decimals.highs()[row];
        long low = decimals.lows()[row];
        encoded.putLong(16 * row, low).putLong(16 * row + 8, high);
        sketch.add(SketchHashes.ofUnits(high, low, scale));
      }
    }
    return new Encoding(
        new ArrowColumn.Builder()
            .encoding(ColumnEncoding.DECIMAL128)
            .property(FieldProperties.SCALE, scale)
            .part(ColumnPart.VALUES, encoded),
        decimals,
        sketch.build());
  }
}
