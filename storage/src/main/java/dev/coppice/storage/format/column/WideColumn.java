package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decimals that need more than a long even without their common trailing zeros. Those that no one
 * scale serves are stored as the keys of a floating type, and have its scale.
 */
final class WideColumn extends StoredColumn {
  private final ByteBuffer values;
  private final int scale;

  WideColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    values = arrow.part(ColumnPart.VALUES);
    scale = Integer.parseInt(arrow.property(FieldProperties.SCALE));
  }

  /** The counts times {@code 10^places}, which must come out whole, as a vector of the type. */
  static Vector shift(WideVector counts, int places, DataType type) {
    long[] highs = counts.highs();
    long[] lows = counts.lows();
    if (places != 0) {
      highs = new long[counts.size()];
      lows = new long[counts.size()];
      BigInteger factor = BigInteger.TEN.pow(Math.abs(places));
      for (int row = 0; row < counts.size(); row++) {
        BigInteger count = counts.unscaled(row);
        BigInteger shifted = places > 0 ? count.multiply(factor) : count.divide(factor);
        highs[row] = Decimals.highBits(shifted);
        lows[row] = shifted.longValue();
      }
    }
    return new WideVector(type, highs, lows, counts.size(), counts.nulls()).narrowed();
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    long[] highs = new long[rows.size()];
    long[] lows = new long[rows.size()];
    for (int i = 0; i < lows.length; i++) {
      lows[i] = values.getLong(16 * rows.row(i));
      highs[i] = values.getLong(16 * rows.row(i) + 8);
    }
    WideVector stored = new WideVector(type, highs, lows, lows.length, validity().nullsAt(rows));
    return type.isFloating() && scale != type.scale()
        ? floating(stored, scale)
        : shift(stored, type.scale() - scale, type);
  }

  /** Counts of {@code 10^-scale} as keys. Those stored under a narrower type may have to round. */
  static Vector floating(Vector counts, int scale) {
    Vector keys = FloatingVectors.encode(counts, scale);
    if (keys != null) {
      return keys;
    }
    WideVector wide = WideVector.of(counts);
    List<@Nullable BigDecimal> values = new ArrayList<>();
    for (int row = 0; row < wide.size(); row++) {
      values.add(
          wide.isNull(row)
              ? null
              : FloatingDecimal.round(new BigDecimal(wide.unscaled(row), scale)));
    }
    return Vectors.of(DataType.NUMBER, values);
  }
}
