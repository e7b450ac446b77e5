package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SUM of doubles. It is kept exactly and rounded once, so neither the order of the rows nor their
 * division among threads, spills and views can change it.
 *
 * <p>A group's total is {@code high + low + rest}. The two doubles hold 106 bits, so only values of
 * very different sizes leave a rest.
 */
public final class DoubleSum implements Accumulator {
  private double[] highs = new double[0];
  private double[] lows = new double[0];
  private boolean[] seen = new boolean[0];

  /** Empty until a group has a rest. */
  private @Nullable Superaccumulator[] rests = new Superaccumulator[0];

  private int restCount;

  @Override
  public DataType type() {
    return DataType.DOUBLE;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    fit(groups);
    int[] ids = groups.ids();
    double[] values = ((DoubleVector) arguments.get(0)).values();
    if (groups.isSingle()) {
      addToFirst(values, ids.length);
      return;
    }
    for (int row = 0; row < ids.length; row++) {
      add(ids[row], values[row]);
    }
  }

  /** Totals in registers, and from zero, which leaves the low double the most room. */
  private void addToFirst(double[] values, int count) {
    double high = 0;
    double low = 0;
    for (int row = 0; row < count; row++) {
      double sum = high + values[row];
      double error = errorOf(high, values[row], sum);
      double errors = low + error;
      if (isExact(low, error, errors)) {
        high = sum;
        low = errors;
      } else {
        add(0, values[row]);
      }
    }
    add(0, high);
    add(0, low);
  }

  void add(int group, double value) {
    double high = highs[group];
    double low = lows[group];
    double sum = high + value;
    double error = errorOf(high, value, sum);
    double errors = low + error;
    if (isExact(low, error, errors)) {
      highs[group] = sum;
      lows[group] = errors;
    } else {
      addCarefully(group, value);
    }
    seen[group] = true;
  }

  /** Moves what it can from the low double to the high, to make room for the value's last bits. */
  private void addCarefully(int group, double value) {
    double high = highs[group];
    double low = lows[group];
    if (!Double.isFinite(high) || !Double.isFinite(value)) {
      highs[group] = high + value;
      return;
    }
    double both = high + low;
    double left = errorOf(high, low, both);
    double sum = both + value;
    double error = errorOf(both, value, sum);
    double errors = left + error;
    double lost = errorOf(left, error, errors);
    if (Double.isFinite(lost)) {
      highs[group] = sum;
      lows[group] = errors;
      if (lost != 0) {
        getOrCreateRest(group).add(lost);
      }
    } else {
      // Later rows may bring the total back into range.
      getOrCreateRest(group).add(value);
    }
  }

  /** What rounding took from a sum, by Knuth's TwoSum. Not finite if a step overflowed. */
  private static double errorOf(double one, double other, double sum) {
    double part = sum - one;
    return (one - (sum - part)) + (other - part);
  }

  /** Taking the larger term from a sum never rounds, so it gives the other only if that is all. */
  private static boolean isExact(double one, double other, double sum) {
    return sum - one == other && sum - other == one;
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    DoubleSum theirs = (DoubleSum) other;
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      int group = groups.ids()[at];
      if (theirs.hasRows(source)) {
        add(group, theirs.highs[source]);
        add(group, theirs.lows[source]);
        Superaccumulator rest = theirs.restOf(source);
        if (rest != null) {
          getOrCreateRest(group).add(rest);
        }
      }
    }
  }

  @Override
  public DoubleVector result(int groupCount) {
    fit(GroupIds.none(groupCount));
    boolean[] nulls = GroupIds.unseen(seen, groupCount);
    for (int group = 0; group < groupCount; group++) {
      if (Double.isFinite(highs[group])) {
        highs[group] = rounded(group);
      }
    }
    return new DoubleVector(highs, groupCount, nulls);
  }

  private double rounded(int group) {
    double total = highs[group] + lows[group];
    Superaccumulator rest = restOf(group);
    if (rest != null) {
      rest.add(highs[group]);
      rest.add(lows[group]);
      total = rest.rounded();
    }
    if (!Double.isFinite(total)) {
      throw new CoppiceException(
          ErrorCode.OVERFLOW, "numeric overflow: a SUM is too large for DOUBLE");
    }
    return total;
  }

  boolean hasRows(int group) {
    return group < seen.length && seen[group];
  }

  double highOf(int group) {
    return highs[group];
  }

  double lowOf(int group) {
    return lows[group];
  }

  @Nullable Superaccumulator restOf(int group) {
    return group < rests.length ? rests[group] : null;
  }

  Superaccumulator getOrCreateRest(int group) {
    Superaccumulator rest = restOf(group);
    if (rest == null) {
      rests = group < rests.length ? rests : Arrays.copyOf(rests, highs.length);
      rest = new Superaccumulator();
      rests[group] = rest;
      restCount++;
    }
    return rest;
  }

  @Override
  public long bytes() {
    return 17L * highs.length + 8L * rests.length + Superaccumulator.BYTES * restCount;
  }

  void fit(GroupIds groups) {
    highs = groups.fit(highs);
    lows = groups.fit(lows);
    seen = groups.fit(seen);
  }
}
