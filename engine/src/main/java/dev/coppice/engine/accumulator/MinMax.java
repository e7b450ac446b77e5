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
    long[] values =
        argument instanceof DoubleVector doubles
            ? inOrder(doubles)
            : ((LongVector) argument).values();
    for (int row = 0; row < ids.length; row++) {
      offer(ids[row], values[row] ^ flip);
    }
  }

  /** Unlike a sort's keys, these keep the sign of zero. */
  private static long[] inOrder(DoubleVector doubles) {
    long[] bits = new long[doubles.size()];
    double[] values = doubles.values();
    for (int row = 0; row < bits.length; row++) {
      bits[row] = flipNegative(Double.doubleToLongBits(values[row]));
    }
    return bits;
  }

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
