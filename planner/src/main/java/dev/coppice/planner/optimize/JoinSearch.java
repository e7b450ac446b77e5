package dev.coppice.planner.optimize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds a cheap tree over all the relations of a {@link JoinGraph}. It may be bushy. */
final class JoinSearch {
  /** An exhaustive search of n relations looks at 3^n splits. */
  private static final int EXHAUSTIVE_LIMIT = 10;

  private JoinSearch() {}

  /** Joins greedily until few enough trees remain to try every way of joining those. */
  static JoinTree cheapest(JoinGraph graph) {
    List<JoinTree> trees = new ArrayList<>(graph.leaves());
    while (trees.size() > EXHAUSTIVE_LIMIT) {
      JoinTree next = mostShrinkingPair(graph, trees);
      trees.removeIf(tree -> tree.relations().intersects(next.relations()));
      trees.add(next);
    }
    return exhaustive(graph, trees);
  }

  private static JoinTree mostShrinkingPair(JoinGraph graph, List<JoinTree> trees) {
    Comparator<JoinTree> byCost = Comparator.comparing(JoinTree::lastCost);
    List<JoinTree> pairs = new ArrayList<>();
    for (int one = 0; one < trees.size(); one++) {
      for (int other = 0; other < one; other++) {
        JoinTree forwards = graph.join(trees.get(other), trees.get(one));
        JoinTree backwards = graph.join(trees.get(one), trees.get(other));
        pairs.add(Collections.min(List.of(forwards, backwards), byCost));
      }
    }
    return Collections.min(
        pairs,
        Comparator.comparingInt((JoinTree tree) -> tree.lastCost().crossJoins())
            .thenComparingDouble(tree -> tree.side().rows())
            .thenComparing(byCost));
  }

  /** Dynamic programming: the best tree of a subset joins the best trees of two of its parts. */
  private static JoinTree exhaustive(JoinGraph graph, List<JoinTree> trees) {
    JoinTree[] best = new JoinTree[1 << trees.size()];
    for (int subset = 1; subset < best.length; subset++) {
      best[subset] =
          Integer.bitCount(subset) == 1
              ? trees.get(Integer.numberOfTrailingZeros(subset))
              : bestSplit(graph, best, subset);
    }
    return best[best.length - 1];
  }

  private static JoinTree bestSplit(JoinGraph graph, JoinTree[] best, int subset) {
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
