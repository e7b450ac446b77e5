package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MIN or MAX of anything but text. */
public final class MinMax implements AlgebraicAccumulator {
  private static final int CACHED_GROUPS = 1 << 13;

  private final DataType type;

  /** 0 for MAX. For MIN it is -1, which reverses the order of the longs that it is XORed with. */
  private final long flip;

  private long[] greatest = new long[0];
  private boolean[] seen = new boolean[0];

  /** The upper halves, once a value has needed 128 bits. */
  private long @Nullable [] highs;

  private MinMax(long flip, DataType type) {
    this.flip = flip;
    this.type = type;
  }

  public static Accumulator min(DataType type) {
    return new MinMax(-1, type);
  }

  public static Accumulator max(DataType type) {
    return new MinMax(0, type);
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public Partial partial() {
    return flip == 0 ? Partial.MAX : Partial.MIN;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    Vector argument = arguments.get(0);
    fit(groups);
    int[] ids = groups.ids();
    if (argument instanceof DoubleVector doubles) {
      addDoubles(ids, doubles.values(), groups.isSingle());
      return;
    } else if (highs != null || argument instanceof WideVector) {
      WideVector wide = WideVector.of(argument);
      long[] uppers = widened();
      for (int row = 0; row < ids.length; row++) {
        offer(ids[row], wide.highs()[row] ^ flip, wide.lows()[row] ^ flip, uppers);
      }
      return;
    }
    long[] values = ((LongVector) argument).values();
    if (groups.groupCount() > CACHED_GROUPS) {
      offerAll(ids, values, flip, greatest, seen);
      return;
    }
    for (int row = 0; row < ids.length; row++) {
      offer(ids[row], values[row] ^ flip);
    }
  }

  /** With no branch on what it loads, the processor waits for many cache misses at once. */
  private static void offerAll(
      int[] ids, long[] values, long flip, long[] greatest, boolean[] seen) {
    for (int row = 0; row < ids.length; row++) {
      int group = ids[row];
      long old = greatest[group];
      long value = values[row] ^ flip;
      long isLess = RowSorter.maskIfLess(old, value);
      greatest[group] = old ^ ((old ^ value) & (isLess | ((seen[group] ? 1L : 0L) - 1)));
      seen[group] = true;
    }
  }

  /** A single group needs only the rows that are not plainly worse than the best so far. */
  private void addDoubles(int[] ids, double[] values, boolean isSingle) {
    double sign = flip == 0 ? 1 : -1;
    double best = Double.NaN;
    for (int row = 0; row < ids.length; row++) {
      if (!(sign * values[row] < best)) {
        best = isSingle ? sign * values[row] : best;
        offer(ids[row], flipNegative(Double.doubleToLongBits(values[row])) ^ flip);
      }
    }
  }

  /** Puts the bits of doubles in order. Unlike a sort's keys, they keep the sign of zero. */
  private static long flipNegative(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }

  private void offer(int group, long value) {
    if (value > greatest[group] || !seen[group]) {
      greatest[group] = value;
      seen[group] = true;
    }
  }

  private void offer(int group, long high, long low, long[] uppers) {
    if (Decimals.compare(high, low, uppers[group], greatest[group]) > 0 || !seen[group]) {
      uppers[group] = high;
      greatest[group] = low;
      seen[group] = true;
    }
  }

  private long[] widened() {
    if (highs == null) {
      highs = Arrays.stream(greatest).map(low -> low >> 63).toArray();
    }
    return highs;
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    MinMax theirs = (MinMax) other;
    long[] theirHighs = theirs.highs;
    long[] uppers = highs == null && theirHighs == null ? null : widened();
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      if (source < theirs.seen.length && theirs.seen[source]) {
        long low = theirs.greatest[source];
        if (uppers == null) {
          offer(groups.ids()[at], low);
        } else {
          offer(groups.ids()[at], theirHighs == null ? low >> 63 : theirHighs[source], low, uppers);
        }
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    fit(GroupIds.none(groupCount));
    boolean[] nulls = GroupIds.unseen(seen, groupCount);
    long[] lows = unflipped(greatest, groupCount);
    if (!type.isDiscrete()) {
      double[] doubles = new double[groupCount];
      Arrays.setAll(doubles, group -> Double.longBitsToDouble(flipNegative(lows[group])));
      return new DoubleVector(doubles, groupCount, nulls);
    } else if (highs == null && !type.isFloating()) {
      return new LongVector(type, lows, groupCount, nulls);
    }
    WideVector wide =
        new WideVector(type, unflipped(widened(), groupCount), lows, groupCount, nulls);
    return type.isFloating() ? wide : wide.narrowed();
  }

  /** A group without rows gets zero. */
  private long[] unflipped(long[] state, int groupCount) {
    long[] values = new long[groupCount];
    Arrays.setAll(values, group -> seen[group] ? state[group] ^ flip : 0);
    return values;
  }

  @Override
  public long bytes() {
    return (highs == null ? 9L : 17L) * greatest.length;
  }

  private void fit(GroupIds groups) {
    greatest = groups.fit(greatest);
    seen = groups.fit(seen);
    highs = highs == null ? null : groups.fit(highs);
  }
}
