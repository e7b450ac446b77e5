package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.set.Bits;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.work.YieldPoint;

/**
 * For one column of numbers with gaps between them: a slot is the key's rank.
 *
 * <p>There is a bit for each number from the least key to the greatest, and beside every 32 bits a
 * count of the keys before them. That is a sixteenth of an array of rows, so the keys of a large
 * dimension stay in the processor's cache, and a key that is absent costs no more than one that is
 * there.
 */
final class RankSlots implements KeySlots {
  private final long least;
  private final long span;

  /** The count in the upper half, the bits in the lower. */
  private final long[] cells;

  private final int count;

  RankSlots(long[] keys, int rowCount, LongBounds extent, BuildResources resources) {
    least = extent.least();
    span = extent.greatest() - least + 1;
    resources.reserve(span / 4);
    cells = new long[(int) (span / 32) + 1];
    YieldPoint.inRanges(rowCount, (from, to) -> setBits(keys, from, to));
    int before = 0;
    for (int cell = 0; cell < cells.length; cell++) {
      long bits = cells[cell];
      cells[cell] = bits | (long) before << 32;
      before += Long.bitCount(bits);
    }
    count = before;
  }

  private void setBits(long[] keys, int from, int to) {
    for (int row = from; row < to; row++) {
      long offset = keys[row] - least;
      cells[(int) (offset >>> 5)] |= 1L << (offset & 31);
    }
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public void find(long[][] keys, int from, int to, int[] slots) {
    long[] codes = keys[0];
    for (int row = from; row < to; row++) {
      long offset = codes[row] - least;
      if (offset < 0 || offset >= span) {
        slots[row] = -1;
        continue;
      }
      long cell = cells[(int) (offset >>> 5)];
      // The key's own bit ends up on top, with those of the lesser keys below it.
      int upToKey = (int) cell << (31 - (int) offset);
      slots[row] = ((int) (cell >>> 32) + Bits.count(upToKey) - 1) | ~(upToKey >> 31);
    }
  }
}
