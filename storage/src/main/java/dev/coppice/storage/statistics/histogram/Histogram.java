package dev.coppice.storage.statistics.histogram;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How many rows hold some values, and how many lie between them. If none lie between, it is a
 * frequency histogram.
 */
public final class Histogram {
  /** A value that a sample holds less often than this may be as rare as any that it missed. */
  private static final int SIGNIFICANT_REPEATS = 4;

  /** How far the fraction of rows below a value may be from what even values would give. */
  private static final double EVEN = 0.01;

  private final List<Bucket> buckets;
  private final double nulls;

  /** The rows before each bucket, and then all that are not NULL. */
  private final double[] before;

  Histogram(List<Bucket> buckets, double nulls) {
    this.buckets = List.copyOf(buckets);
    this.nulls = nulls;
    before = new double[buckets.size() + 1];
    for (int at = 0; at < buckets.size(); at++) {
      before[at + 1] = before[at] + buckets.get(at).inside() + buckets.get(at).atEnd();
    }
  }

  /** The histogram of some rows, in at most so many buckets. */
  public static Histogram of(Vector values, int limit) {
    Ranking ranking = Ranking.of(values);
    int distinct = ranking.distinctValues().size();
    double[] counts = new double[distinct + 1];
    for (int row = 0; row < values.size(); row++) {
      counts[ranking.ranks()[row]]++;
    }
    return ofCounts(
        rank ->
            HistogramValues.of(requireNonNull(ranking.distinctValues().get(rank)), values.type()),
        Arrays.copyOf(counts, distinct),
        counts[distinct],
        limit);
  }

  /** The same from the rows of each of some ascending values. */
  public static Histogram ofCounts(
      IntFunction<Object> values, double[] counts, double nulls, int limit) {
    List<Bucket> buckets = EquiDepth.choose(values, new double[counts.length], counts, limit);
    boolean inOrder =
        IntStream.range(1, buckets.size())
            .allMatch(at -> Values.compare(buckets.get(at - 1).end(), buckets.get(at).end()) < 0);
    // Long texts with one start change their order when they are shortened.
    return new Histogram(inOrder ? buckets : HistogramMerge.sorted(buckets), nulls);
  }

  /** The histogram of the rows of all the parts, with every end that any of them has. */
  public static Histogram merge(List<Histogram> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : new Histogram(
            HistogramMerge.of(parts.stream().map(Histogram::buckets).toList()),
            parts.stream().mapToDouble(Histogram::nulls).sum());
  }

  /** The same rows in at most so many buckets, which must be two or more. */
  public Histogram reducedTo(int limit) {
    return new Histogram(
        EquiDepth.choose(
            at -> buckets.get(at).end(),
            buckets.stream().mapToDouble(Bucket::inside).toArray(),
            buckets.stream().mapToDouble(Bucket::atEnd).toArray(),
            limit),
        nulls);
  }

  /** For a sample that missed some values: the ends that it met by chance claim no rows. */
  public Histogram withoutChanceRepeats() {
    if (buckets.size() < 2) {
      return this;
    }
    double[] inside = buckets.stream().mapToDouble(Bucket::inside).toArray();
    List<Bucket> next = new ArrayList<>();
    for (Bucket bucket : buckets) {
      int at = next.size();
      double chance = bucket.atEnd() < SIGNIFICANT_REPEATS ? bucket.atEnd() : 0;
      inside[Math.max(1, at)] += chance;
      next.add(new Bucket(bucket.end(), inside[at], bucket.atEnd() - chance));
    }
    return new Histogram(next, nulls);
  }

  public List<Bucket> buckets() {
    return buckets;
  }

  public double nulls() {
    return nulls;
  }

  /** The rows that are not NULL. */
  public double rows() {
    return before[buckets.size()];
  }

  public boolean isFrequency() {
    return buckets.stream().allMatch(bucket -> bucket.inside() == 0);
  }

  /** Whether the least and the greatest of so many numbers tell as much as the buckets do. */
  public boolean isEven(double distinct) {
    if (isFrequency() || buckets.get(0).end() instanceof String) {
      return false;
    }
    Object least = buckets.get(0).end();
    Object greatest = buckets.get(buckets.size() - 1).end();
    for (int at = 0; at < buckets.size(); at++) {
      Bucket bucket = buckets.get(at);
      if (bucket.atEnd() > SIGNIFICANT_REPEATS * Math.max(1, rows() / distinct)
          || Math.abs(
                  before[at + 1] / rows() - HistogramValues.fraction(least, bucket.end(), greatest))
              > EVEN) {
        return false;
      }
    }
    return true;
  }

  /** The first bucket that does not end before a value, or the number of buckets. */
  public int bucketOf(Object value) {
    return BinarySearch.first(
        buckets.size(), at -> Values.compare(buckets.get(at).end(), value) >= 0);
  }

  /** How many values there is room for inside a bucket, if they lie a step apart. */
  public double roomInside(int bucket, double step) {
    return step == 0 || bucket == 0
        ? Double.POSITIVE_INFINITY
        : Math.max(
            1,
            HistogramValues.distance(buckets.get(bucket - 1).end(), buckets.get(bucket).end())
                    / step
                - 1);
  }

  /**
   * The rows before a value, supposing that those inside a bucket are spread evenly.
   *
   * @param step from one value to the next; 0 if the type is not discrete
   */
  public double rowsBefore(Object value, boolean included, double step) {
    int at = bucketOf(value);
    if (at == buckets.size()) {
      return rows();
    }
    Bucket bucket = buckets.get(at);
    if (Values.compare(bucket.end(), value) == 0) {
      return before[at] + bucket.inside() + (included ? bucket.atEnd() : 0);
    } else if (at == 0) {
      return 0;
    }
    double fraction = HistogramValues.fraction(buckets.get(at - 1).end(), value, bucket.end());
    double room = roomInside(at, step);
    return before[at]
        + bucket.inside()
            * Math.max(0, Math.min(1, fraction + (fraction - (included ? 0 : 1)) / room));
  }
}
