package dev.coppice.engine.operator.aggregate;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * An aggregate function's states for some consecutive items, from which that of any run is merged.
 *
 * <p>Level 0 has the state of each item, and each further level that of twice as many. A run of any
 * length takes at most two states of each level, so it costs the logarithm of its length, unless
 * the state keeps every row, as that of MEDIAN does. A level is made when it is first needed.
 */
final class SegmentTree {
  private final int itemCount;
  private final Supplier<Accumulator> items;
  private final Supplier<Accumulator> empty;
  private final MemoryAccount.Reservation reservation;
  private final List<Accumulator> levels = new ArrayList<>();

  SegmentTree(
      int itemCount,
      Supplier<Accumulator> items,
      Supplier<Accumulator> empty,
      MemoryAccount.Reservation reservation) {
    this.itemCount = itemCount;
    this.items = items;
    this.empty = empty;
    this.reservation = reservation;
  }

  /** Merges a run of items into each group of the result. The arrays are used up. */
  void mergeRuns(Accumulator result, int[] firsts, int[] ends) {
    int[] groups = new int[2 * firsts.length];
    int[] states = new int[groups.length];
    boolean open = true;
    for (int level = 0; open; level++) {
      open = false;
      int count = 0;
      for (int group = 0; group < firsts.length; group++) {
        if (firsts[group] < ends[group] && firsts[group] % 2 == 1) {
          groups[count] = group;
          states[count++] = firsts[group]++;
        }
        if (firsts[group] < ends[group] && ends[group] % 2 == 1) {
          groups[count] = group;
          states[count++] = --ends[group];
        }
        boolean more = firsts[group] < ends[group];
        firsts[group] = more ? firsts[group] / 2 : 0;
        ends[group] = more ? ends[group] / 2 : 0;
        open |= more;
      }
      if (count > 0) {
        result.merge(
            new GroupIds(Arrays.copyOf(groups, count), firsts.length),
            level(level),
            Arrays.copyOf(states, count));
      }
    }
  }

  void release() {
    levels.forEach(Accumulator::release);
    reservation.resize(0);
  }

  private Accumulator level(int wanted) {
    while (levels.size() <= wanted) {
      YieldPoint.pass();
      Accumulator next = levels.isEmpty() ? items.get() : empty.get();
      if (!levels.isEmpty()) {
        int count = itemCount >> levels.size();
        int[] parents = new int[2 * count];
        Arrays.setAll(parents, child -> child / 2);
        next.merge(
            new GroupIds(parents, count),
            levels.get(levels.size() - 1),
            RowNumbers.range(0, parents.length));
      }
      reservation.grow(next.bytes());
      levels.add(next);
    }
    return levels.get(wanted);
  }
}
