package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.work.YieldPoint;

/**
 * A segment tree that finds the next of some longs that is at most a limit, in logarithmic time.
 */
final class MinTree {
  private final long[] values;

  /** The least value under each inner node. The children of {@code n} are 2n and 2n + 1. */
  private final long[] least;

  MinTree(long[] values, BuildResources resources) {
    this.values = values;
    int leaves = 2 * Integer.highestOneBit(Math.max(1, values.length - 1));
    resources.reserve(8L * leaves);
    least = new long[leaves];
    for (int node = leaves - 1; node > 0; node--) {
      YieldPoint.passAt(node);
      least[node] = Math.min(leastOf(2 * node), leastOf(2 * node + 1));
    }
  }

  private long leastOf(int node) {
    int leaf = node - least.length;
    return leaf < 0 ? least[node] : leaf < values.length ? values[leaf] : Long.MAX_VALUE;
  }

  /**
   * The first position in {@code [from, end)} whose value is at most the limit, or else the end.
   */
  int next(int from, int end, long limit) {
    int node = least.length + from;
    int height = 0;
    while ((node << height) - least.length < end) {
      if (leastOf(node) > limit) {
        // On to the largest subtree that starts after this one.
        int up = Integer.numberOfTrailingZeros(node + 1);
        node = (node + 1) >> up;
        height += up;
      } else if (height > 0) {
        node *= 2;
        height--;
      } else {
        return node - least.length;
      }
    }
    return end;
  }
}
