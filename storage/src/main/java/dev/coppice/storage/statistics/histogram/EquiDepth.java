package dev.coppice.storage.statistics.histogram;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Chooses the ends of buckets. The least, the greatest and the most frequent values are ends, and
 * the others cut the remaining rows into equal parts.
 */
final class EquiDepth {
  /** A value with less than this fraction of a bucket's rows is not worth an end of its own. */
  private static final double LEAST_DEPTH = 1.0 / 16;

  private static final double ABOVE_AVERAGE = 1.5;

  private EquiDepth() {}

  /** Takes candidates as the fields of {@link Bucket}, and asks only for the ends that it keeps. */
  static List<Bucket> choose(IntFunction<Object> ends, double[] inside, double[] atEnd, int limit) {
    int count = atEnd.length;
    if (count <= limit) {
      return IntStream.range(0, count)
          .mapToObj(at -> new Bucket(ends.apply(at), inside[at], atEnd[at]))
          .toList();
    }
    double rows = sum(inside) + sum(atEnd);
    BitSet kept = frequent(atEnd, rows, limit);
    kept.set(0);
    kept.set(count - 1);
    int cuts = limit - kept.cardinality();
    double depth = (rows - kept.stream().mapToDouble(at -> atEnd[at]).sum()) / (cuts + 1);
    List<Bucket> buckets = new ArrayList<>();
    double passed = 0;
    double pending = 0;
    double nextCut = depth;
    for (int at = 0; at < count; at++) {
      pending += inside[at];
      passed += inside[at] + (kept.get(at) ? 0 : atEnd[at]);
      boolean isCut = !kept.get(at) && cuts > 0 && passed >= nextCut;
      if (isCut) {
        cuts--;
        nextCut += depth;
      }
      if (isCut || kept.get(at)) {
        buckets.add(new Bucket(ends.apply(at), pending, atEnd[at]));
        pending = 0;
      } else {
        pending += atEnd[at];
      }
    }
    return buckets;
  }

  private static BitSet frequent(double[] atEnd, double rows, int limit) {
    double least = Math.max(ABOVE_AVERAGE * rows / atEnd.length, LEAST_DEPTH * rows / limit);
    BitSet frequent = new BitSet();
    IntStream.range(0, atEnd.length)
        .filter(at -> atEnd[at] > least)
        .boxed()
        .sorted(Comparator.comparingDouble(at -> -atEnd[at]))
        .limit((limit - 2) / 2)
        .forEach(frequent::set);
    return frequent;
  }

  private static double sum(double[] counts) {
    double sum = 0;
    for (double count : counts) {
      sum += count;
    }
    return sum;
  }
}
