package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.operator.join.table.Candidates;
import dev.coppice.engine.operator.join.table.MinTree;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * Which build rows have found a match. Threads write without a lock: whatever one of them reads was
 * true, and the flags are final only in a later stage.
 */
final class BuildMatches {
  private final boolean[] flags;

  /** For each list of rows: how many from each position on are known to be matched. */
  private final IdentityHashMap<int[], int[]> skipsOfLists = new IdentityHashMap<>();

  /** For each tree, a copy that no longer leads to the rows that are known to be matched. */
  private final IdentityHashMap<MinTree, MinTree> copiesOfTrees = new IdentityHashMap<>();

  private final BuildResources resources;

  BuildMatches(int rowCount, BuildResources resources) {
    this.resources = resources;
    flags = new boolean[rowCount];
  }

  void mark(int row) {
    // Reading first keeps the cache line shared between the threads.
    if (!flags[row]) {
      flags[row] = true;
    }
  }

  /** Among some consecutive rows, those that have or have not matched. */
  int[] rowsThatMatched(boolean wanted, int first, int count) {
    int[] rows = RowNumbers.where(Arrays.copyOfRange(flags, first, first + count), wanted, count);
    for (int at = 0; at < rows.length; at++) {
      rows[at] += first;
    }
    return rows;
  }

  /**
   * Also passes over the rows that have matched, for a join to which a second match means nothing.
   * As in union-find, each walk shortens the next, so a row is not met by every probe row.
   */
  Candidates.Skipper skippingMatched(Candidates.Runs runs) {
    int[] skips = skipsOf(runs.rows);
    MinTree.Search own = runs.skipper == null ? null : runs.skipper.in(copyOf(runs.skipper.tree));
    return (probeRow, from, end) -> {
      int at = nextUnmatched(runs.rows, skips, from, end);
      while (own != null && at < end) {
        int candidate = own.next(probeRow, at, end);
        if (candidate == end || !flags[runs.rows[candidate]]) {
          return candidate;
        }
        own.tree.raise(candidate);
        at = nextUnmatched(runs.rows, skips, candidate, end);
      }
      return at;
    };
  }

  private synchronized int[] skipsOf(int[] rows) {
    return skipsOfLists.computeIfAbsent(rows, unused -> new int[rows.length]);
  }

  private synchronized MinTree copyOf(MinTree tree) {
    return copiesOfTrees.computeIfAbsent(tree, unused -> tree.copy(resources));
  }

  private int nextUnmatched(int[] rows, int[] skips, int from, int end) {
    int found = from;
    while (found < end && (skips[found] > 0 || flags[rows[found]])) {
      found += Math.max(1, skips[found]);
    }
    for (int at = from; at < found; ) {
      int known = skips[at];
      if (at + known < found) {
        skips[at] = found - at;
      }
      at += Math.max(1, known);
    }
    return Math.min(found, end);
  }
}
