package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches the rows of each key by one or two inequalities, and finds just those that satisfy them.
 *
 * <p>A key's rows are sorted by the first bound, so those that satisfy it are the head of their
 * list. Unless one range encloses another, those that satisfy the second are its tail. Otherwise a
 * {@link MinTree} leads from one of them to the next.
 */
public final class BoundIndex {
  private static final int FEW = 24;
  private static final int WINDOW = 128;

  private final List<BoundCodes> bounds;
  private final RowsBySlot groups;
  private final long[] firstFloors;
  private final long @Nullable [] secondFloors;
  private final @Nullable MinTree tree;
  private final boolean keepsBest;

  /**
   * Reorders the rows of a table in which keys repeat.
   *
   * @param keepsAll whether every row that satisfies the bounds will be wanted, and not just one
   */
  public BoundIndex(
      JoinTable table, List<BoundCodes> bounds, boolean keepsAll, BuildResources resources) {
    this.bounds = bounds;
    groups = table.groups();
    keepsBest = !keepsAll && bounds.size() == 1;
    firstFloors = bounds.get(0).floorsOf(groups.rows, resources);
    resources.inRanges(
        groups.slotCount(),
        (from, to) -> {
          for (int slot = from; slot < to; slot++) {
            arrange(groups.starts[slot + 1], groups.starts[slot + 2]);
          }
        });
    secondFloors = bounds.size() == 1 ? null : bounds.get(1).floorsOf(groups.rows, resources);
    tree =
        secondFloors == null || falls(secondFloors) ? null : new MinTree(secondFloors, resources);
  }

  private void arrange(int start, int end) {
    if (keepsBest) {
      for (int at = start + 1; at < end; at++) {
        if (firstFloors[at] < firstFloors[start]) {
          swap(at, start);
        }
      }
    } else if (end - start <= FEW) {
      for (int next = start + 1; next < end; next++) {
        for (int at = next; at > start && firstFloors[at] < firstFloors[at - 1]; at--) {
          swap(at, at - 1);
        }
      }
    } else {
      sort(start, end);
    }
  }

  private void sort(int start, int end) {
    int sorted = start + 1;
    while (sorted < end && firstFloors[sorted - 1] <= firstFloors[sorted]) {
      sorted++;
    }
    if (sorted < end) {
      YieldPoint.pass();
      int count = end - start;
      int[] order = RowSorter.byKey(firstFloors, RowNumbers.range(start, count));
      System.arraycopy(RowNumbers.take(firstFloors, order, count), 0, firstFloors, start, count);
      System.arraycopy(RowNumbers.take(groups.rows, order, count), 0, groups.rows, start, count);
    }
  }

  private void swap(int one, int other) {
    long floor = firstFloors[one];
    firstFloors[one] = firstFloors[other];
    firstFloors[other] = floor;
    int row = groups.rows[one];
    groups.rows[one] = groups.rows[other];
    groups.rows[other] = row;
  }

  /** Whether they never rise among the rows of a key. */
  private boolean falls(long[] floors) {
    for (int slot = 0; slot < groups.slotCount(); slot++) {
      YieldPoint.passAt(slot);
      for (int at = groups.starts[slot + 1] + 1; at < groups.starts[slot + 2]; at++) {
        if (floors[at] > floors[at - 1]) {
          return false;
        }
      }
    }
    return true;
  }

  /** Narrows what the table has found, given the probe rows' side of each bound. */
  public Candidates narrow(Candidates found, List<Vector> probeValues) {
    Candidates.Runs runs = (Candidates.Runs) found;
    int[] starts = runs.starts;
    int[] ends = runs.ends;
    long[] values = bounds.get(0).valuesOf(probeValues.get(0));

    for (int row = 0; keepsBest && row < values.length; row++) {
      ends[row] = Math.min(ends[row], starts[row] + 1);
    }
    keepHeads(firstFloors, starts, ends, values);
    if (secondFloors == null) {
      return runs;
    }
    long[] limits = bounds.get(1).valuesOf(probeValues.get(1));
    MinTree least = tree;
    if (least != null) {
      return new Candidates.Runs(runs.rows, starts, ends, new MinTree.Search(least, limits));
    }
    keepTails(secondFloors, starts, ends, limits);
    return runs;
  }

  /**
   * Binary searches that advance together, a window of them at a time. They do not branch on what
   * they read, so the processor waits for many cache misses at once.
   */
  private static void keepHeads(long[] floors, int[] starts, int[] ends, long[] values) {
    int[] lasts = starts.clone();
    int[] counts = new int[starts.length];
    for (int row = 0; row < counts.length; row++) {
      counts[row] = ends[row] - starts[row];
      // An empty run may lie at the very end.
      lasts[row] &= -counts[row] >> 31;
    }
    for (int from = 0; from < counts.length; from += WINDOW) {
      int to = Math.min(counts.length, from + WINDOW);
      for (int longest = 2; longest > 1; ) {
        longest = halve(floors, values, lasts, counts, from, to);
      }
      for (int row = from; row < to; row++) {
        int end = lasts[row] + 1 + (int) RowSorter.maskIfLess(values[row], floors[lasts[row]]);
        ends[row] = starts[row] + ((end - starts[row]) & -counts[row]);
      }
    }
  }

  /** One step of each search. Returns more than 1 if some have further to go. */
  private static int halve(
      long[] floors, long[] values, int[] lasts, int[] counts, int from, int to) {
    int all = 0;
    for (int row = from; row < to; row++) {
      int half = counts[row] >>> 1;
      lasts[row] += half & ~(int) RowSorter.maskIfLess(values[row], floors[lasts[row] + half]);
      counts[row] -= half;
      all |= counts[row];
    }
    return all;
  }

  private static void keepTails(long[] floors, int[] starts, int[] ends, long[] limits) {
    for (int row = 0; row < limits.length; row++) {
      starts[row] = startOfTail(floors, starts[row], ends[row], limits[row]);
    }
  }

  /** Gallops back from the end, as most ranges overlap few others. */
  private static int startOfTail(long[] floors, int start, int end, long limit) {
    int first = end;
    int step = 1;
    for (; first - step >= start && floors[first - step] <= limit; step *= 2) {
      first -= step;
      if (first == start || floors[first - 1] > limit) {
        return first;
      }
    }
    for (step /= 2; step > 0; step /= 2) {
      first -= first - step >= start && floors[first - step] <= limit ? step : 0;
    }
    return first;
  }
}
