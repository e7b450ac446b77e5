package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * MIN or MAX. Longs and doubles have an array of their own; other values go to {@link PickedValue}.
 */
public final class MinMax implements AlgebraicAccumulator {
  private static final int CACHED_GROUPS = 1 << 13;

  private final PickedValue others;

  /** 0 for MAX. For MIN it is -1, which reverses the order of the longs that it is XORed with. */
  private final long flip;

  private long[] greatest = new long[0];
  private boolean[] seen = new boolean[0];

  private MinMax(long flip, PickedValue others) {
    this.flip = flip;
    this.others = others;
  }

  public static MinMax min(DataType type) {
    return new MinMax(-1, PickedValue.least(List.of(type)));
  }

  public static MinMax max(DataType type) {
    return new MinMax(0, PickedValue.greatest(List.of(type)));
  }

  @Override
  public DataType type() {
    return others.type();
  }

  @Override
  public Partial partial() {
    return flip == 0 ? Partial.MAX : Partial.MIN;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    Vector argument = arguments.get(0);
    if (!(argument instanceof LongVector || argument instanceof DoubleVector)) {
      others.add(groups, arguments);
      return;
    }
    fit(groups);
    int[] ids = groups.ids();
    if (argument instanceof DoubleVector doubles) {
      addDoubles(ids, doubles.values(), groups.isSingle());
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
      long difference = old - value;
      long isLess = (difference ^ ((old ^ value) & (difference ^ old))) >> 63;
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

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    MinMax theirs = (MinMax) other;
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      if (source < theirs.seen.length && theirs.seen[source]) {
        offer(groups.ids()[at], theirs.greatest[source]);
      }
    }
    if (!theirs.others.isEmpty()) {
      others.merge(groups, theirs.others, sources);
    }
  }

  @Override
  public Vector result(int groupCount) {
    if (type().isText()) {
      return others.result(groupCount);
    }
    GroupIds all = new GroupIds(RowNumbers.range(0, groupCount), groupCount);
    fit(all);
    boolean[] nulls = GroupIds.unseen(seen, groupCount);
    for (int group = 0; group < groupCount; group++) {
      greatest[group] ^= flip;
    }
    if (!type().isDiscrete()) {
      double[] doubles = new double[groupCount];
      Arrays.setAll(doubles, group -> Double.longBitsToDouble(flipNegative(greatest[group])));
      return new DoubleVector(doubles, groupCount, nulls);
    }
    Vector longs = new LongVector(type(), greatest, groupCount, nulls);
    if (others.isEmpty()) {
      return longs;
    }
    others.add(all.take(RowNumbers.notNull(longs)), List.of(longs.withoutNulls()));
    return others.result(groupCount);
  }

  @Override
  public long bytes() {
    return 9L * greatest.length + others.bytes();
  }

  private void fit(GroupIds groups) {
    greatest = groups.fit(greatest);
    seen = groups.fit(seen);
  }
}
