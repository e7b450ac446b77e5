package dev.coppice.engine.operator.join.table;

import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import org.jspecify.annotations.Nullable;

/**
 * Turns both sides of an inequality into longs, such that it holds just if the build row's
 * <em>floor</em> is at most the probe row's value. That hides its type, direction and NULLs.
 */
public final class BoundCodes {
  /** Codes within this leave room for a strict bound, and for NULL at either end. */
  private static final long ROOMY = Long.MAX_VALUE - 4;

  private final JoinLookup.Bound bound;

  /** Complementing both sides makes an upper bound a lower one. */
  private final long flip;

  private final Vector values;

  /** The ranks of the build side's values, if these cannot be their own codes. */
  private final @Nullable Ranking ranking;

  /** For the build side's values, in the type that they are compared in. */
  public BoundCodes(JoinLookup.Bound bound, Vector values) {
    this.bound = bound;
    this.values = values;
    flip = bound.inequality().isLowerBound() ? 0 : -1;
    ranking = values instanceof DoubleVector || isRoomy(values) ? null : Ranking.of(values);
  }

  private static boolean isRoomy(Vector values) {
    if (!(values instanceof LongVector longs)) {
      return false;
    }
    LongBounds extent =
        longs.bits() < LongVector.ALL_BITS
            ? LongBounds.EMPTY
            : LongBounds.of(longs, 0, longs.size());
    return extent.least() > -ROOMY && extent.greatest() < ROOMY;
  }

  /** The floors of the given build rows. */
  long[] floorsOf(int[] rows, BuildResources resources) {
    resources.reserve(8L * rows.length);
    long[] floors = new long[rows.length];
    long ofNull = bound.admitsRightNull() ? Long.MIN_VALUE : Long.MAX_VALUE;
    long strict = bound.inequality().isStrict() ? 1 : 0;
    resources.inRanges(
        rows.length,
        (from, to) -> {
          for (int at = from; at < to; at++) {
            int row = rows[at];
            long code = ranking == null ? ownCode(values, row) : 2L * ranking.ranks()[row] + 1;
            floors[at] = values.isNull(row) ? ofNull : (code ^ flip) + strict;
          }
        });
    return floors;
  }

  /** The values of a probe batch. */
  long[] valuesOf(Vector probe) {
    long[] codes = new long[probe.size()];
    if (ranking == null
        && probe instanceof LongVector longs
        && longs.bits() < LongVector.ALL_BITS) {
      flip(longs.values(), flip, codes);
    } else {
      for (int row = 0; row < codes.length; row++) {
        long code = ranking == null ? ownCode(probe, row) : rankCode(ranking, probe, row);
        codes[row] = Math.max(-ROOMY, Math.min(ROOMY, code)) ^ flip;
      }
    }
    long ofNull = bound.admitsLeftNull() ? Long.MAX_VALUE : Long.MIN_VALUE;
    for (int row = 0; probe.nulls() != null && row < codes.length; row++) {
      codes[row] = probe.isNull(row) ? ofNull : codes[row];
    }
    return codes;
  }

  private static void flip(long[] values, long flip, long[] flipped) {
    for (int row = 0; row < flipped.length; row++) {
      flipped[row] = values[row] ^ flip;
    }
  }

  private static long ownCode(Vector values, int row) {
    if (values instanceof LongVector longs) {
      return longs.values()[row];
    } else if (values instanceof WideVector wide) {
      long high = wide.highs()[row];
      long low = wide.lows()[row];
      return Decimals.fitsLong(high, low) ? low : (high >> 63) ^ Long.MAX_VALUE;
    }
    return RowSorter.orderedBits(((DoubleVector) values).values()[row]);
  }

  /** Odd for a value that the build side has, and even for one between two of those. */
  private static long rankCode(Ranking ranking, Vector probe, int row) {
    if (probe.isNull(row)) {
      return 0;
    }
    Vector sorted = ranking.distinctValues();
    int rank = BinarySearch.first(sorted.size(), at -> sorted.compare(at, probe, row) >= 0);
    return 2L * rank + (rank < sorted.size() && sorted.compare(rank, probe, row) == 0 ? 1 : 0);
  }
}
