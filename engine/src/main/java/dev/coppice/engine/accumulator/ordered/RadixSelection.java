package dev.coppice.engine.accumulator.ordered;

import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.function.BiFunction;

/**
 * Finds the values at a percentile of each group, without sorting them all. Each group has a window
 * of values that holds the one wanted. A pass counts the values in the window by their next digit,
 * and so narrows it. The few values that are left in the end are sorted.
 */
final class RadixSelection {
  /** The counts of one pass should fit the processor's cache. */
  private static final int CELLS = 1 << 18;

  /** Sorting an entry costs as much as so many passes over it. */
  private static final int PASSES_PER_SORT = 16;

  private static final int MOST_SORTED = 1 << 17;
  private static final int SORTED_PER_GROUP = BatchSizes.orTiny(32, 1);

  private final ValueBag bag;
  private final Percentile percentile;
  private final long[] sizes;

  /** Where each window starts, and in the end the value at the rank. */
  private final long[] lows;

  private final long[] highs;

  /** How many rows each window has, and the rank among them. */
  private final long[] held;

  private final long[] ranks;

  /** Each window spans so many bits. */
  private int width;

  RadixSelection(ValueBag bag, int groupCount, Percentile percentile) {
    this.bag = bag;
    this.percentile = percentile;
    sizes = new long[groupCount];
    lows = new long[groupCount];
    highs = new long[groupCount];
    held = new long[groupCount];
    ranks = new long[groupCount];
  }

  /** The results, given what turns longs and the sizes of their groups into values. */
  Vector results(BiFunction<long[], long[], Vector> decoder) {
    long entries = bag.entryCount();
    if (entries > 0) {
      Arrays.fill(lows, bag.bounds().least());
      width = bag.bounds().spanBits();
      int groups = sizes.length;
      int digit =
          LongVector.bitsOf(Math.min(Math.max(8, CELLS / 4 / groups), 1 + entries / groups));
      long few =
          Math.min(MOST_SORTED, entries / PASSES_PER_SORT) + (long) SORTED_PER_GROUP * groups;
      do {
        narrow(Math.max(1, Math.min(digit, width)));
      } while (width > 0 && Math.min(entries, Arrays.stream(held).sum()) > few);
      finish();
    }
    return percentile.results(decoder.apply(lows, sizes), decoder.apply(highs, sizes), sizes);
  }

  private void narrow(int bits) {
    int shift = Math.max(0, width - bits);
    long[] cells = new long[sizes.length << bits];
    bag.forEach(entries -> count(entries, cells, shift, bits));
    for (int group = 0; group < sizes.length; group++) {
      YieldPoint.passAt(group);
      int first = group << bits;
      if (sizes[group] == 0) {
        for (int digit = 0; digit < 1 << bits; digit++) {
          sizes[group] += cells[first + digit];
        }
        if (sizes[group] == 0) {
          continue;
        }
        ranks[group] = percentile.rank(sizes[group]);
      }
      int digit = 0;
      for (; ranks[group] >= cells[first + digit]; digit++) {
        ranks[group] -= cells[first + digit];
      }
      held[group] = cells[first + digit];
      lows[group] += (long) digit << shift;
    }
    width = shift;
  }

  /** A value outside its window counts for 0, since a branch would often be misguessed. */
  private void count(CountedValues entries, long[] cells, int shift, int bits) {
    int[] groups = entries.groups;
    long[] values = entries.values;
    int mask = (1 << bits) - 1;
    for (int at = 0; at < entries.size; at++) {
      int group = groups[at];
      long digit = (values[at] - lows[group]) >>> shift;
      long inside = ((digit >>> bits) - 1) >> 63;
      cells[group << bits | ((int) digit & mask)] += inside & entries.countAt(at);
    }
  }

  /** Sorts what is in the windows, and finds the next value after those where it is needed. */
  private void finish() {
    long span = (1L << width) - 1;
    // How far from the window's start a value may be of use.
    long[] reaches = new long[sizes.length];
    boolean needsPass = width > 0;
    for (int group = 0; group < sizes.length; group++) {
      boolean goesBeyond = liesBetween(group) && ranks[group] + 1 == held[group];
      reaches[group] = goesBeyond ? bag.bounds().greatest() - lows[group] : span;
      needsPass |= goesBeyond;
    }
    CountedValues inside = new CountedValues();
    if (needsPass) {
      bag.forEach(entries -> collect(entries, span, reaches, inside));
    }
    CountedValues sorted = inside.sortedAndCombined();
    for (int group = 0, at = 0; group < sizes.length; group++) {
      long next = ranks[group] + (liesBetween(group) ? 1 : 0);
      highs[group] = lows[group] + (next == held[group] ? reaches[group] : 0);
      for (long passed = 0; at < sorted.size && sorted.groups[at] == group; at++) {
        lows[group] = passed <= ranks[group] ? sorted.values[at] : lows[group];
        highs[group] = passed <= next && next < held[group] ? sorted.values[at] : highs[group];
        passed += sorted.countAt(at);
      }
    }
  }

  private boolean liesBetween(int group) {
    return sizes[group] > 0 && percentile.liesBetween(sizes[group]);
  }

  private void collect(CountedValues entries, long span, long[] reaches, CountedValues inside) {
    int[] groups = entries.groups;
    long[] values = entries.values;
    for (int at = 0; at < entries.size; at++) {
      int group = groups[at];
      long offset = values[at] - lows[group];
      if (offset + Long.MIN_VALUE <= reaches[group] + Long.MIN_VALUE) {
        if (offset < 0 || offset > span) {
          reaches[group] = offset;
        } else if (span > 0) {
          inside.add(group, values[at], entries.countAt(at));
        }
      }
    }
  }
}
