package dev.coppice.storage.core.set;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/** A set as ascending runs with gaps between them: one range, or members that lie far apart. */
final class RunList implements LongSet {
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  /** Runs of up to this average length are hashed member by member. */
  private static final int SHORT_RUN = 8;

  private static final int MOST_IN_TABLE = 1 << 18;

  private static final int FEW_RUNS = 64;

  private final long[] firsts;
  private final long[] lasts;
  private final double[] membersBefore;

  /** A bit for the hash of each member, which spares most other values the search; or no words. */
  private final long[] hashes;

  /** A hash table of the members, in which the least marks a free slot; or no slots. */
  private final long[] table;

  RunList(long[] firsts, long[] lasts) {
    this.firsts = firsts;
    this.lasts = lasts;
    membersBefore = new double[firsts.length + 1];
    for (int run = 0; run < firsts.length; run++) {
      YieldPoint.passAt(run);
      membersBefore[run + 1] = membersBefore[run] + length(firsts[run], lasts[run]);
    }
    double members = membersBefore[firsts.length];
    boolean hashed =
        firsts.length > 2 && members <= Math.min(1 << 28, (double) SHORT_RUN * firsts.length);
    hashes = new long[hashed ? Math.max(64, Integer.highestOneBit((int) members) / 2) : 0];
    table =
        new long[hashed && members <= MOST_IN_TABLE ? 8 * Integer.highestOneBit((int) members) : 0];
    if (table.length > 0) {
      Arrays.fill(table, firsts[0]);
    }
    for (int run = 0; hashed && run < firsts.length; run++) {
      YieldPoint.passAt(run);
      for (long step = 0; step <= lasts[run] - firsts[run]; step++) {
        int bit = hash(firsts[run] + step);
        hashes[(bit >>> 6) & (hashes.length - 1)] |= 1L << bit;
        if (table.length > 0) {
          table[slotOf(firsts[run] + step)] = firsts[run] + step;
        }
      }
    }
  }

  @Override
  public boolean contains(long value) {
    if (hashes.length > 0 && hashBit(value) == 0) {
      return false;
    } else if (table.length > 0) {
      return table[slotOf(value)] == value;
    }
    int run = firstRunReaching(value);
    return run < firsts.length && firsts[run] <= value;
  }

  @Override
  public int keep(long[] values, int count, int[] rows) {
    if (firsts.length == 1 || firsts.length == 2) {
      return keepInEither(0, firsts.length - 1, values, count, rows);
    }
    if (hashes.length > 0 && firsts.length <= FEW_RUNS) {
      return keepRare(values, count, rows);
    }
    int[] likely = new int[count];
    int likelyCount = 0;
    for (int at = 0; at < count; at++) {
      likely[likelyCount] = at;
      likelyCount += hashes.length == 0 ? 1 : hashBit(values[at]);
    }
    int kept = 0;
    for (int at = 0; at < likelyCount; at++) {
      rows[kept] = rows[likely[at]];
      kept += contains(values[likely[at]]) ? 1 : 0;
    }
    return kept;
  }

  @Override
  public LongBounds extentWithin(long first, long last) {
    int from = firstRunReaching(first);
    int to = BinarySearch.first(firsts.length, run -> firsts[run] > last) - 1;
    return from > to
        ? LongBounds.EMPTY
        : new LongBounds(Math.max(first, firsts[from]), Math.min(last, lasts[to]));
  }

  @Override
  public Overlap overlap(long first, long last) {
    int run = firstRunReaching(first);
    if (run == firsts.length || firsts[run] > last) {
      return Overlap.NONE;
    }
    return firsts[run] <= first && lasts[run] >= last ? Overlap.ALL : Overlap.SOME;
  }

  @Override
  public double count(long first, long last) {
    int from = firstRunReaching(first);
    int to = BinarySearch.first(firsts.length, run -> firsts[run] > last) - 1;
    if (from >= to) {
      return from > to ? 0 : length(Math.max(first, firsts[from]), Math.min(last, lasts[from]));
    }
    return length(Math.max(first, firsts[from]), lasts[from])
        + (membersBefore[to] - membersBefore[from + 1])
        + length(firsts[to], Math.min(last, lasts[to]));
  }

  @Override
  public void forEachRun(long first, long last, RunVisitor visitor) {
    int run = firstRunReaching(first);
    while (run < firsts.length
        && firsts[run] <= last
        && visitor.visit(Math.max(first, firsts[run]), Math.min(last, lasts[run]))) {
      run++;
    }
  }

  /** So few members, far apart, are seldom met, and a branch is mostly guessed right. */
  private int keepRare(long[] values, int count, int[] rows) {
    int kept = 0;
    for (int at = 0; at < count; at++) {
      if (hashBit(values[at]) != 0 && contains(values[at])) {
        rows[kept++] = rows[at];
      }
    }
    return kept;
  }

  /** Adding the least long to both sides makes a signed comparison act as an unsigned one. */
  private int keepInEither(int one, int other, long[] values, int count, int[] rows) {
    long origin = firsts[one] + Long.MIN_VALUE;
    long limit = lasts[one] - origin;
    long otherOrigin = firsts[other] + Long.MIN_VALUE;
    long otherLimit = lasts[other] - otherOrigin;
    int kept = 0;
    for (int at = 0; at < count; at++) {
      rows[kept] = rows[at];
      kept +=
          (values[at] - origin <= limit ? 1 : 0) | (values[at] - otherOrigin <= otherLimit ? 1 : 0);
    }
    return kept;
  }

  /** The slot that has the value, or else a free one. */
  private int slotOf(long value) {
    int at = hash(value) >>> (Integer.numberOfLeadingZeros(table.length) + 1);
    while (table[at] != value && table[at] != firsts[0]) {
      at = (at + 1) & (table.length - 1);
    }
    return at;
  }

  private int firstRunReaching(long value) {
    int found = Arrays.binarySearch(lasts, value);
    return found >= 0 ? found : -found - 1;
  }

  private static double length(long first, long last) {
    return last - first >= 0 ? last - first + 1.0 : (double) last - (double) first;
  }

  private int hashBit(long value) {
    int bit = hash(value);
    return (int) (hashes[(bit >>> 6) & (hashes.length - 1)] >>> bit) & 1;
  }

  private static int hash(long value) {
    return (int) ((value * SCRAMBLE) >>> 32);
  }
}
