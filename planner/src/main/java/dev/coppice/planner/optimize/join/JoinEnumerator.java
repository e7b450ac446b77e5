package dev.coppice.planner.optimize.join;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds a cheap tree over all the relations of a {@link JoinGraph}. It may be bushy. */
record JoinEnumerator(JoinGraph graph) {
  /** An exhaustive search of n relations looks at 3^n splits. */
  private static final int EXHAUSTIVE_LIMIT = 10;

  private static final Comparator<JoinTree> BY_COST = Comparator.comparing(JoinTree::lastCost);
  private static final Comparator<JoinTree> MOST_SHRINKING =
      Comparator.comparingInt((JoinTree tree) -> tree.lastCost().crossJoins())
          .thenComparingDouble(tree -> tree.side().rows())
          .thenComparing(BY_COST);

  /** Joins greedily until few enough trees remain to try every way of joining those. */
  JoinTree cheapest() {
    List<JoinTree> leaves = graph.leaves();
    if (leaves.size() <= EXHAUSTIVE_LIMIT) {
      return exhaustive(leaves);
    }
    List<JoinTree> trees = new ArrayList<>();
    List<JoinTree> pairs = new ArrayList<>();
    leaves.forEach(leaf -> add(leaf, trees, pairs));
    while (trees.size() > EXHAUSTIVE_LIMIT) {
      JoinTree next = Collections.min(pairs, MOST_SHRINKING);
      trees.removeIf(tree -> tree.relations().intersects(next.relations()));
      pairs.removeIf(pair -> pair.relations().intersects(next.relations()));
      add(next, trees, pairs);
    }
    return exhaustive(trees);
  }

  /** Adds a tree, and its cheaper join with each of the others. */
  private void add(JoinTree tree, List<JoinTree> trees, List<JoinTree> pairs) {
    for (JoinTree other : trees) {
      YieldPoint.pass();
      pairs.add(
          Collections.min(List.of(graph.join(other, tree), graph.join(tree, other)), BY_COST));
    }
    trees.add(tree);
  }

  /** Dynamic programming: the best tree of a subset joins the best trees of two of its parts. */
  private JoinTree exhaustive(List<JoinTree> trees) {
    JoinTree[] best = new JoinTree[1 << trees.size()];
    for (int subset = 1; subset < best.length; subset++) {
      best[subset] =
          Integer.bitCount(subset) == 1
              ? trees.get(Integer.numberOfTrailingZeros(subset))
              : bestSplit(best, subset);
    }
    return best[best.length - 1];
  }

  private JoinTree bestSplit(JoinTree[] best, int subset) {
    YieldPoint.pass();
    JoinTree cheapest = null;
    for (int built = (subset - 1) & subset; built > 0; built = (built - 1) & subset) {
      JoinTree streaming = best[subset ^ built];
      int crossJoins = streaming.totalCost().crossJoins() + best[built].totalCost().crossJoins();
      if (cheapest == null || crossJoins <= cheapest.totalCost().crossJoins()) {
        JoinTree tree = graph.join(streaming, best[built]);
        if (cheapest == null || tree.totalCost().compareTo(cheapest.totalCost()) < 0) {
          cheapest = tree;
        }
      }
    }
    return requireNonNull(cheapest);
  }
}
