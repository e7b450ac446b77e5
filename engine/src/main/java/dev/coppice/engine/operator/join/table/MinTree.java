package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.work.YieldPoint;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A segment tree that finds the next of some longs that is at most a limit, in logarithmic time.
 */
public final class MinTree {
  /** A thread may read a stale value, which only lengthens its search, but never half of one. */
  private static final VarHandle NODE = MethodHandles.arrayElementVarHandle(long[].class);

  /** The candidates of a probe row are the positions whose value is at most its limit. */
  public static final class Search implements Candidates.Skipper {
    public final MinTree tree;
    private final long[] limits;

    Search(MinTree tree, long[] limits) {
      this.tree = tree;
      this.limits = limits;
    }

    public Search in(MinTree copy) {
      return new Search(copy, limits);
    }

    @Override
    public int next(int probeRow, int from, int end) {
      return tree.next(from, end, limits[probeRow]);
    }
  }

  private final long[] values;

  /** The least value under each inner node. The children of {@code n} are 2n and 2n + 1. */
  private final long[] least;

  private boolean wasCopied;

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

  private MinTree(MinTree original) {
    values = original.values.clone();
    least = original.least.clone();
  }

  /**
   * A tree to {@linkplain #raise raise} values in. The rounds of a recursion take one after
   * another, so memory is reserved for just one.
   */
  public synchronized MinTree copy(BuildResources resources) {
    if (!wasCopied) {
      resources.reserve(8L * values.length + 8L * least.length);
      wasCopied = true;
    }
    return new MinTree(this);
  }

  /** Gives a position the greatest value. Any thread may do so while others search. */
  public void raise(int position) {
    NODE.setOpaque(values, position, Long.MAX_VALUE);
    for (int node = (least.length + position) / 2; node > 0; node /= 2) {
      long raised = Math.min(leastOf(2 * node), leastOf(2 * node + 1));
      if (raised == leastOf(node)) {
        return;
      }
      NODE.setOpaque(least, node, raised);
    }
  }

  private long leastOf(int node) {
    int leaf = node - least.length;
    if (leaf < 0) {
      return (long) NODE.getOpaque(least, node);
    }
    return leaf < values.length ? (long) NODE.getOpaque(values, leaf) : Long.MAX_VALUE;
  }

  /**
   * The first position in {@code [from, end)} whose value is at most the limit, or else the end.
   */
  private int next(int from, int end, long limit) {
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
