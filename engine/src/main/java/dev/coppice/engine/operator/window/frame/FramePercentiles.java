package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.accumulator.PickedValue;
import dev.coppice.engine.accumulator.ordered.Percentile;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** MEDIAN and the percentiles, which are found in a Fenwick tree of the counts of the ranks. */
final class FramePercentiles extends FrameValues {
  private final boolean descending;

  /** Null if the rows so far have not all asked for the same. */
  private final Supplier<@Nullable Percentile> asked;

  /** Node {@code n} counts the ranks below {@code n}, as many as its lowest bit says. */
  private int[] tree = {};

  FramePercentiles(
      PagedRows values,
      boolean isDistinct,
      boolean descending,
      Supplier<@Nullable Percentile> asked,
      MemoryAccount memory) {
    super(values, isDistinct, memory);
    this.descending = descending;
    this.asked = asked;
  }

  @Override
  boolean start(Vector ascending) {
    tree = new int[2 * Integer.highestOneBit(Math.max(1, ascending.size()))];
    return true;
  }

  @Override
  void change(int rank, int by) {
    for (int node = rank + 1; node < tree.length; node += node & -node) {
      tree[node] += by;
    }
  }

  @Override
  @Nullable Vector results(List<FrameRuns> frames, Vector ascending) {
    Percentile percentile = asked.get();
    if (percentile == null) {
      return null;
    }
    long[] sizes = new long[frames.get(0).size()];
    int[] lows = new int[sizes.length];
    int[] highs = new int[sizes.length];
    for (int frame = 0; frame < sizes.length; frame++) {
      int size = moveTo(frames, frame);
      int place = size == 0 ? -1 : (int) percentile.rank(size);
      sizes[frame] = size;
      lows[frame] = size == 0 ? -1 : rankAt(place, size);
      highs[frame] =
          size > 0 && percentile.liesBetween(size) ? rankAt(place + 1, size) : lows[frame];
    }
    return percentile.results(
        PickedValue.pick(ascending, lows), PickedValue.pick(ascending, highs), sizes);
  }

  private int rankAt(int place, int size) {
    int below = descending ? size - 1 - place : place;
    int rank = 0;
    for (int step = tree.length / 2; step > 0; step /= 2) {
      int count = tree[rank + step];
      // All ones if the node's values all come before, which no branch could guess.
      int passes = (count - below - 1) >> 31;
      below -= count & passes;
      rank += step & passes;
    }
    return rank;
  }
}
