package dev.coppice.engine.accumulator;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * The variance or standard deviation of doubles. It keeps the mean and the squared distances from
 * it (Welford; Chan for merging), as a plain sum of squares loses a small spread of large values.
 */
public final class Variance implements Accumulator {
  /** 1 for a sample, 0 for a population. */
  private final int correction;

  private final DoubleUnaryOperator fromVariance;
  private long[] counts = new long[0];
  private double[] means = new double[0];
  private double[] squares = new double[0];

  private Variance(int correction, DoubleUnaryOperator fromVariance) {
    this.correction = correction;
    this.fromVariance = fromVariance;
  }

  public static Variance ofSample(DoubleUnaryOperator fromVariance) {
    return new Variance(1, fromVariance);
  }

  public static Variance ofPopulation(DoubleUnaryOperator fromVariance) {
    return new Variance(0, fromVariance);
  }

  @Override
  public DataType type() {
    return DataType.DOUBLE;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    fit(groups);
    int[] ids = groups.ids();
    double[] values = ((DoubleVector) arguments.get(0)).values();
    if (groups.areFew() && addAtOnce(ids, values, groups.groupCount())) {
      return;
    }
    for (int row = 0; row < ids.length; row++) {
      int group = ids[row];
      double distance = values[row] - means[group];
      means[group] += distance / (double) ++counts[group];
      squares[group] += distance * (values[row] - means[group]);
    }
  }

  /**
   * Sums the distances from the old means, and so divides once for each group. Returns false,
   * having added nothing, if a sum is not finite.
   */
  private boolean addAtOnce(int[] ids, double[] values, int groupCount) {
    Moments moments =
        new Moments(ids, values, groupCount, group -> counts[group] > 0, group -> means[group]);
    double[] products = moments.productsWith(moments);
    if (!Arrays.stream(products).allMatch(Double::isFinite)) {
      return false;
    }
    for (int group = 0; group < groupCount; group++) {
      if (moments.count(group) > 0) {
        counts[group] += moments.count(group);
        double shift = moments.sum(group) / (double) counts[group];
        means[group] = moments.origin(group) + shift;
        squares[group] += Math.max(0, products[group] - shift * moments.sum(group));
      }
    }
    return true;
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups);
    Variance theirs = (Variance) other;
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      if (source < theirs.counts.length && theirs.counts[source] > 0) {
        int group = groups.ids()[at];
        double before = (double) counts[group];
        counts[group] += theirs.counts[source];
        double fraction = (double) theirs.counts[source] / (double) counts[group];
        double distance = theirs.means[source] - means[group];
        means[group] += distance * fraction;
        squares[group] += theirs.squares[source] + before * fraction * distance * distance;
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    fit(GroupIds.none(groupCount));
    double[] results = new double[groupCount];
    boolean[] nulls = new boolean[groupCount];
    for (int group = 0; group < groupCount; group++) {
      nulls[group] = counts[group] <= correction;
      results[group] =
          fromVariance.applyAsDouble(
              checked(squares[group]) / (double) (counts[group] - correction));
    }
    return new DoubleVector(results, groupCount, nulls);
  }

  /** An infinite value makes the squares NaN, so infinite squares have overflowed. */
  static double checked(double squares) {
    if (Double.isInfinite(squares)) {
      throw NumericRange.overflow("a sum of squares", DataType.DOUBLE);
    }
    return squares;
  }

  @Override
  public long bytes() {
    return 24L * counts.length;
  }

  private void fit(GroupIds groups) {
    counts = groups.fit(counts);
    means = groups.fit(means);
    squares = groups.fit(squares);
  }
}
