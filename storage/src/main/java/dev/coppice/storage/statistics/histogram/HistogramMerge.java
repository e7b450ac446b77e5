package dev.coppice.storage.statistics.histogram;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Merges the buckets of several histograms. */
final class HistogramMerge {
  private HistogramMerge() {}

  /** The rows inside a bucket are spread evenly over the gaps that other ends cut it into. */
  static List<Bucket> of(List<List<Bucket>> parts) {
    List<Bucket> all = parts.stream().flatMap(List::stream).toList();
    List<Object> ends = new ArrayList<>();
    int[] ranks = rank(all, ends);
    double[] atEnd = new double[ends.size()];
    double[] rise = new double[ends.size() + 1];
    int[] opened = new int[ends.size() + 1];
    for (int at = 0; at < all.size(); at++) {
      Bucket bucket = all.get(at);
      atEnd[ranks[at]] += bucket.atEnd();
      if (bucket.inside() > 0) {
        int first = Math.min(ranks[at - 1] + 1, ranks[at]);
        double perGap = bucket.inside() / (ranks[at] - first + 1);
        rise[first] += perGap;
        rise[ranks[at] + 1] -= perGap;
        opened[first]++;
        opened[ranks[at] + 1]--;
      }
    }
    List<Bucket> merged = new ArrayList<>();
    double inside = 0;
    int open = 0;
    for (int rank = 0; rank < ends.size(); rank++) {
      open += opened[rank];
      inside = open == 0 ? 0 : Math.max(0, inside + rise[rank]);
      merged.add(new Bucket(ends.get(rank), inside, atEnd[rank]));
    }
    return withEmptyFirst(merged);
  }

  /** The buckets in order of their ends, with equal ends made one. */
  static List<Bucket> sorted(List<Bucket> buckets) {
    List<Object> ends = new ArrayList<>();
    int[] ranks = rank(buckets, ends);
    double[] inside = new double[ends.size()];
    double[] atEnd = new double[ends.size()];
    for (int at = 0; at < ranks.length; at++) {
      inside[ranks[at]] += buckets.get(at).inside();
      atEnd[ranks[at]] += buckets.get(at).atEnd();
    }
    return withEmptyFirst(
        IntStream.range(0, ends.size())
            .mapToObj(rank -> new Bucket(ends.get(rank), inside[rank], atEnd[rank]))
            .toList());
  }

  private static List<Bucket> withEmptyFirst(List<Bucket> buckets) {
    if (buckets.isEmpty() || buckets.get(0).inside() == 0) {
      return buckets;
    }
    Bucket first = buckets.get(0);
    List<Bucket> next = new ArrayList<>(buckets);
    if (buckets.size() == 1) {
      return List.of(new Bucket(first.end(), 0, first.inside() + first.atEnd()));
    }
    Bucket second = buckets.get(1);
    next.set(0, new Bucket(first.end(), 0, first.atEnd()));
    next.set(1, new Bucket(second.end(), first.inside() + second.inside(), second.atEnd()));
    return next;
  }

  /** Lists the distinct ends in order, and returns the position of each bucket's among them. */
  private static int[] rank(List<Bucket> buckets, List<Object> ends) {
    // Leaves share most of their ends, which then need sorting only once.
    Map<Object, Integer> ranks = new HashMap<>();
    for (Object end :
        buckets.stream().map(Bucket::end).distinct().sorted(Values::compare).toList()) {
      if (ends.isEmpty() || Values.compare(ends.get(ends.size() - 1), end) != 0) {
        ends.add(end);
      }
      ranks.put(end, ends.size() - 1);
    }
    return buckets.stream().mapToInt(bucket -> requireNonNull(ranks.get(bucket.end()))).toArray();
  }
}
