package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import org.jspecify.annotations.Nullable;

/** Converts between plain decimals and the keys of {@link FloatingDecimal}, never rounding. */
public final class FloatingVectors {
  private FloatingVectors() {}

  /** The keys of counts of {@code 10^-scale}, or null if a NUMBER cannot hold them all. */
  public static @Nullable Vector encode(Vector counts, int scale) {
    WideVector wide = WideVector.of(counts);
    long[] highs = new long[wide.size()];
    long[] lows = new long[wide.size()];
    FloatingDecimal value = new FloatingDecimal();
    for (int row = 0; row < lows.length; row++) {
      if (!wide.isNull(row)) {
        if (!value.set(wide.highs()[row], wide.lows()[row], scale).encode()) {
          return null;
        }
        highs[row] = value.high();
        lows[row] = value.low();
      }
    }
    return new WideVector(DataType.NUMBER, highs, lows, lows.length, wide.nulls());
  }

  /**
   * The values as plain decimals of the least scale that serves them all. They stay as they are if
   * they are not floating, or span more than 38 digits.
   */
  public static Vector atCommonScale(Vector values) {
    if (!values.type().isFloating()) {
      return values;
    }
    WideVector keys = WideVector.of(values);
    long[] highs = new long[keys.size()];
    long[] lows = new long[keys.size()];
    FloatingDecimal value = new FloatingDecimal();
    int scale = 0;
    // A row that needs more places sends the loop round again, up to that row.
    for (int row = 0, left = lows.length;
        left > 0;
        left--, row = row + 1 == lows.length ? 0 : row + 1) {
      if (keys.isNull(row)) {
        continue;
      }
      if (!value.decode(keys.highs()[row], keys.lows()[row]).rescale(scale)) {
        if (value.stripZeros().scale() <= scale || value.scale() > DataType.MAX_PRECISION) {
          return values;
        }
        scale = value.scale();
        left = lows.length;
      }
      highs[row] = value.high();
      lows[row] = value.low();
    }
    DataType type = DataType.widestDecimal(scale);
    return new WideVector(type, highs, lows, lows.length, keys.nulls()).narrowed();
  }
}
