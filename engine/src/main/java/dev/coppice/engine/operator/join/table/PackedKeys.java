package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.vector.LongBounds;
import java.util.List;
import java.util.Optional;

/** Packs the codes of several columns into one long, as the digits of a number. */
record PackedKeys(List<LongBounds> extents) {
  private static final long MOST_NUMBERS = 1L << 62;

  /** Nothing, if the columns' extents have too many combinations. */
  static Optional<PackedKeys> of(List<LongBounds> extents) {
    long room = MOST_NUMBERS;
    for (LongBounds extent : extents) {
      if (!extent.spansAtMost(room)) {
        return Optional.empty();
      }
      room /= extent.greatest() - extent.least() + 1;
    }
    return Optional.of(new PackedKeys(extents));
  }

  /** Packs the keys in {@code [from, to)} into zeros. One beyond the extents becomes negative. */
  void pack(long[][] keys, int from, int to, long[] packed) {
    long stride = 1;
    // The first column is the highest digit, so keys that are in order stay so.
    for (int column = keys.length - 1; column >= 0; column--) {
      long[] codes = keys[column];
      long least = extents.get(column).least();
      long last = extents.get(column).greatest() - least;
      for (int row = from; row < to; row++) {
        long offset = codes[row] - least;
        long outside = (offset | (last - offset)) >> 63;
        packed[row] = (packed[row] + (offset & ~outside) * stride) | (outside << 63);
      }
      stride *= last + 1;
    }
  }
}
