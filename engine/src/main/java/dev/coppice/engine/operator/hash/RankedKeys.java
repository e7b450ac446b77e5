package dev.coppice.engine.operator.hash;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Optional;

/**
 * Numbers the distinct values of one column of whole numbers by their rank, with no hashing.
 *
 * <p>There is a bit for each number from the least key to the greatest, and beside every 32 bits a
 * count of the keys before them. That is a sixteenth of an array of ids, so the keys of a large
 * dimension stay in the processor's cache, and a key that is absent costs no more than one that is
 * there. Any number of threads may search it.
 */
public final class RankedKeys {
  /** An array of ids for so few numbers stays in the cache too, and is quicker. */
  private static final long FEW_NUMBERS = 1 << 17;

  private static final long ALWAYS_SMALL = 1 << 21;
  private static final long NUMBERS_PER_KEY = 256;

  private final long least;
  private final long span;

  /** The count in the upper half, the bits in the lower. */
  private final long[] cells;

  private final int size;

  private RankedKeys(LongVector keys, LongBounds extent) {
    least = extent.least();
    span = extent.greatest() - least + 1;
    cells = new long[(int) (span / 32) + 1];
    YieldPoint.inRanges(keys.size(), (from, to) -> setBits(keys.values(), from, to));
    int count = 0;
    for (int cell = 0; cell < cells.length; cell++) {
      long bits = cells[cell];
      cells[cell] = bits | (long) count << 32;
      count += Long.bitCount(bits);
    }
    size = count;
  }

  private void setBits(long[] values, int from, int to) {
    for (int row = from; row < to; row++) {
      long offset = values[row] - least;
      cells[(int) (offset >>> 5)] |= 1L << (offset & 31);
    }
  }

  /** The ranks of a column's values, if these are whole numbers near one another, and none NULL. */
  public static Optional<RankedKeys> of(Vector keys, MemoryAccount.Reservation reservation) {
    if (!(keys instanceof LongVector longs) || keys.nulls() != null) {
      return Optional.empty();
    }
    LongBounds extent = LongBounds.of(longs, 0, longs.size());
    long affordable = Math.max(ALWAYS_SMALL, 4 * reservation.account().room());
    long worthwhile = Math.max(ALWAYS_SMALL, NUMBERS_PER_KEY * keys.size());
    if (extent.spansAtMost(FEW_NUMBERS)
        || !extent.spansAtMost(Math.min(1L << 32, Math.min(affordable, worthwhile)))) {
      return Optional.empty();
    }
    reservation.resize((extent.greatest() - extent.least()) / 4);
    return Optional.of(new RankedKeys(longs, extent));
  }

  public int size() {
    return size;
  }

  /** Each row's rank, or {@link KeyTable#ABSENT}. The values have the keys' type. */
  public int[] find(Vector values) {

    int[] ranks = new int[values.size()];
    if (values instanceof WideVector wide) {
      YieldPoint.inRanges(ranks.length, (from, to) -> rank(wide.lows(), from, to, ranks));
      for (int row = 0; row < ranks.length; row++) {
        ranks[row] |= Decimals.fitsLong(wide.highs()[row], wide.lows()[row]) ? 0 : KeyTable.ABSENT;
      }
    } else {
      long[] longs = ((LongVector) values).values();
      YieldPoint.inRanges(ranks.length, (from, to) -> rank(longs, from, to, ranks));
    }
    boolean[] nulls = values.nulls();
    for (int row = 0; nulls != null && row < ranks.length; row++) {
      ranks[row] |= nulls[row] ? KeyTable.ABSENT : 0;
    }
    return ranks;
  }

  private void rank(long[] values, int from, int to, int[] ranks) {
    for (int row = from; row < to; row++) {
      long offset = values[row] - least;
      if (offset < 0 || offset >= span) {
        ranks[row] = KeyTable.ABSENT;
        continue;
      }
      long cell = cells[(int) (offset >>> 5)];
      // The key's own bit ends up on top, with those of the lesser keys below it.
      int upToKey = (int) cell << (31 - (int) offset);
      ranks[row] = ((int) (cell >>> 32) + Integer.bitCount(upToKey) - 1) | ~(upToKey >> 31);
    }
  }
}
