package dev.coppice.storage.core.set;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/** An immutable set of longs, in the form that makes testing rows against it cheapest. */
public sealed interface LongSet permits BitRange, RunList {
  boolean contains(long value);

  /** How much of {@code [first, last]} is in the set. */
  Overlap overlap(long first, long last);

  /** How many members lie in {@code [first, last]}. */
  double count(long first, long last);

  /** The least and the greatest of the members in {@code [first, last]}. */
  LongBounds extentWithin(long first, long last);

  /** Moves up the rows whose value is a member, and returns how many they are. */
  int keep(long[] values, int count, int[] rows);

  /** Visits the members in {@code [first, last]}, ascending, as runs of consecutive values. */
  void forEachRun(long first, long last, RunVisitor visitor);

  /** Receives runs; both ends are included. */
  interface RunVisitor {
    /** Returns whether to go on. */
    boolean visit(long first, long last);
  }

  /** The distinct values among the first {@code count}. */
  static LongSet of(long[] values, int count) {
    LongBounds extent = LongBounds.of(values, null, 0, count);
    if (count > 0 && BitRange.suits(extent.least(), extent.greatest(), count)) {
      return BitRange.ofValues(values, count, extent.least(), extent.greatest());
    }
    Runs runs = new Runs();
    long[] sorted = RowSorter.sorted(values, count);
    for (int at = 0; at < count; at++) {
      YieldPoint.passAt(at);
      runs.add(sorted[at], sorted[at]);
    }
    return runs.build();
  }

  /** Collects runs in ascending order. */
  final class Runs {
    private long[] firsts = new long[4];
    private long[] lasts = new long[4];
    private int size;

    public void add(long first, long last) {
      if (size > 0 && (first <= lasts[size - 1] || first - 1 == lasts[size - 1])) {
        lasts[size - 1] = last;
        return;
      }
      if (size == firsts.length) {
        firsts = Arrays.copyOf(firsts, 2 * size);
        lasts = Arrays.copyOf(lasts, 2 * size);
      }
      firsts[size] = first;
      lasts[size++] = last;
    }

    public LongSet build() {
      return size > 1 && BitRange.suits(firsts[0], lasts[size - 1], size)
          ? BitRange.ofRuns(firsts, lasts, size)
          : new RunList(Arrays.copyOf(firsts, size), Arrays.copyOf(lasts, size));
    }
  }
}
