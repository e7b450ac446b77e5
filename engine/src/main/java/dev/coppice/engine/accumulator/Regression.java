package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statistic of pairs {@code (y, x)} of doubles, kept as stably as {@link Variance} keeps one. */
public final class Regression implements Accumulator {
  /** The pairs of one group. The sums are of products of distances from the means. */
  public static final class Pairs {
    private static final int BYTES = 64;

    private double count;
    private double meanX;
    private double meanY;
    private double sumXx;
    private double sumYy;
    private double sumXy;

    /** Moves the means towards those of some more pairs, whose own sums are added apart. */
    private void add(double weight, double x, double y) {
      double fraction = weight / (count + weight);
      double dx = x - meanX;
      double dy = y - meanY;
      sumXx += count * fraction * dx * dx;
      sumYy += count * fraction * dy * dy;
      sumXy += count * fraction * dx * dy;
      meanX += dx * fraction;
      meanY += dy * fraction;
      count += weight;
    }

    private void add(Pairs other) {
      add(other.count, other.meanX, other.meanY);
      sumXx += other.sumXx;
      sumYy += other.sumYy;
      sumXy += other.sumXy;
    }

    public double meanX() {
      return meanX;
    }

    public double meanY() {
      return meanY;
    }

    public double sumXx() {
      return Variance.checked(sumXx);
    }

    public double sumYy() {
      return Variance.checked(sumYy);
    }

    public double sumXy() {
      return Variance.checked(sumXy);
    }

    public double populationCovariance() {
      return sumXy() / count;
    }

    public @Nullable Double sampleCovariance() {
      return count < 2 ? null : sumXy() / (count - 1);
    }

    public @Nullable Double correlation() {
      return sumXx == 0 || sumYy == 0 ? null : pearson();
    }

    public @Nullable Double slope() {
      return sumXx == 0 ? null : sumXy() / sumXx();
    }

    public @Nullable Double intercept() {
      return sumXx == 0 ? null : meanY - meanX * (sumXy() / sumXx());
    }

    public @Nullable Double determination() {
      if (sumXx == 0) {
        return null;
      }
      return sumYy == 0 ? 1 : pearson() * pearson();
    }

    /** Rounding must not take it past 1. */
    private double pearson() {
      return Math.max(-1, Math.min(1, sumXy() / Math.sqrt(sumXx()) / Math.sqrt(sumYy())));
    }
  }

  /** What is asked of a group that has a pair. */
  private final Function<Pairs, @Nullable Double> statistic;

  private final List<Pairs> states = new ArrayList<>();

  public Regression(Function<Pairs, @Nullable Double> statistic) {
    this.statistic = statistic;
  }

  @Override
  public DataType type() {
    return DataType.DOUBLE;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    groups.fit(states, Pairs::new);
    int[] ids = groups.ids();
    double[] ys = ((DoubleVector) arguments.get(0)).values();
    double[] xs = ((DoubleVector) arguments.get(1)).values();
    if (groups.areFew() && addAtOnce(ids, xs, ys)) {
      return;
    }
    for (int row = 0; row < ids.length; row++) {
      states.get(ids[row]).add(1, xs[row], ys[row]);
    }
  }

  /** As {@link Variance} does. */
  private boolean addAtOnce(int[] ids, double[] xs, double[] ys) {
    IntPredicate hasMean = group -> states.get(group).count > 0;
    Moments x = new Moments(ids, xs, states.size(), hasMean, group -> states.get(group).meanX);
    Moments y = new Moments(ids, ys, states.size(), hasMean, group -> states.get(group).meanY);
    double[] xx = x.productsWith(x);
    double[] yy = y.productsWith(y);
    double[] xy = x.productsWith(y);
    if (!Stream.of(xx, yy, xy).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
      return false;
    }
    for (int group = 0; group < states.size(); group++) {
      if (x.count(group) > 0) {
        Pairs pairs = states.get(group);
        pairs.count += x.count(group);
        double shiftX = x.sum(group) / pairs.count;
        double shiftY = y.sum(group) / pairs.count;
        pairs.meanX = x.origin(group) + shiftX;
        pairs.meanY = y.origin(group) + shiftY;
        pairs.sumXx += Math.max(0, xx[group] - shiftX * x.sum(group));
        pairs.sumYy += Math.max(0, yy[group] - shiftY * y.sum(group));
        pairs.sumXy += xy[group] - shiftX * y.sum(group);
      }
    }
    return true;
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    groups.fit(states, Pairs::new);
    List<Pairs> theirs = ((Regression) other).states;
    for (int at = 0; at < sources.length; at++) {
      if (sources[at] < theirs.size() && theirs.get(sources[at]).count > 0) {
        states.get(groups.ids()[at]).add(theirs.get(sources[at]));
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    GroupIds.none(groupCount).fit(states, Pairs::new);
    List<@Nullable Double> results = new ArrayList<>(groupCount);
    for (Pairs pairs : states) {
      results.add(pairs.count == 0 ? null : statistic.apply(pairs));
    }
    return Vectors.of(type(), results);
  }

  @Override
  public long bytes() {
    return (long) Pairs.BYTES * states.size();
  }
}
