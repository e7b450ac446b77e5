package dev.coppice.engine.accumulator;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One batch's distances from a point near each group's mean, and their sums. */
final class Moments {
  private final int[] ids;
  private final double[] origins;
  private final double[] distances;
  private final double[] sums;
  private final int[] counts;

  /** A group that has no mean yet is measured from one of its values. */
  Moments(
      int[] ids,
      double[] values,
      int groupCount,
      IntPredicate hasMean,
      IntToDoubleFunction meanOf) {
    this.ids = ids;
    origins = new double[groupCount];
    distances = new double[ids.length];
    sums = new double[groupCount];
    counts = new int[groupCount];
    boolean allHaveMeans = IntStream.range(0, groupCount).allMatch(hasMean);
    for (int row = 0; !allHaveMeans && row < ids.length; row++) {
      origins[ids[row]] = values[row];
    }
    Arrays.setAll(
        origins, group -> hasMean.test(group) ? meanOf.applyAsDouble(group) : origins[group]);
    if (groupCount == 1) {
      measureSingle(values);
    } else {
      measure(values);
    }
  }

  private void measure(double[] values) {
    for (int row = 0; row < ids.length; row++) {
      distances[row] = values[row] - origins[ids[row]];
      sums[ids[row]] += distances[row];
      counts[ids[row]]++;
    }
  }

  private void measureSingle(double[] values) {
    double origin = origins[0];
    double sum = 0;
    for (int row = 0; row < distances.length; row++) {
      distances[row] = values[row] - origin;
      sum += distances[row];
    }
    sums[0] = sum;
    counts[0] = distances.length;
  }

  int count(int group) {
    return counts[group];
  }

  double origin(int group) {
    return origins[group];
  }

  double sum(int group) {
    return sums[group];
  }

  /** For each group, the sum of its distances times those of another column of the same rows. */
  double[] productsWith(Moments other) {
    double[] products = new double[origins.length];
    if (products.length == 1) {
      double total = 0;
      for (int row = 0; row < distances.length; row++) {
        total += distances[row] * other.distances[row];
      }
      products[0] = total;
      return products;
    }
    for (int row = 0; row < distances.length; row++) {
      products[ids[row]] += distances[row] * other.distances[row];
    }
    return products;
  }
}
