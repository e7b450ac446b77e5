package dev.coppice.storage.core.vector;

import org.jspecify.annotations.Nullable;

/** The least and the greatest of some longs. With none, the least is above the greatest. */
public record LongBounds(long least, long greatest) {
  public static final LongBounds EMPTY = new LongBounds(Long.MAX_VALUE, Long.MIN_VALUE);

  public static final LongBounds ALL = new LongBounds(Long.MIN_VALUE, Long.MAX_VALUE);

  /** Of the longs that have at most so many bits beside their sign. */
  static LongBounds ofBits(int bits) {
    return bits >= LongVector.ALL_BITS ? ALL : new LongBounds(-1L << bits, ~(-1L << bits));
  }

  /** Of the rows in {@code [from, to)} that are not NULL. */
  public static LongBounds of(LongVector vector, int from, int to) {
    return of(vector.values(), vector.nulls(), from, to);
  }

  public static LongBounds of(long[] values, boolean @Nullable [] nulls, int from, int to) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = from; row < to; row++) {
      if (nulls == null || !nulls[row]) {
        least = Math.min(least, values[row]);
        greatest = Math.max(greatest, values[row]);
      }
    }
    return new LongBounds(least, greatest);
  }

  public boolean isEmpty() {
    return least > greatest;
  }

  /** Whether there are some values, and no more than this many whole numbers from end to end. */
  public boolean spansAtMost(long count) {
    return !isEmpty() && Long.compareUnsigned(greatest - least, count) < 0;
  }

  public boolean encloses(LongBounds other) {
    return least <= other.least && other.greatest <= greatest;
  }

  public LongBounds union(LongBounds other) {
    return new LongBounds(Math.min(least, other.least), Math.max(greatest, other.greatest));
  }

  /** How many bits the distance from the least to the greatest takes. */
  public int spanBits() {
    return Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
  }
}
