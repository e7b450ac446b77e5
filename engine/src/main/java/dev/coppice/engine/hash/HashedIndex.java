package dev.coppice.engine.hash;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.Arrays;

/** An open-addressing hash table, at most half full. */
final class HashedIndex implements KeyIndex {
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;
  private static final long NULL_CODE = 0x5BD1E9955BD1E995L;

  private final CodedKeys stored;

  /** The key's hash in the upper half, and its id plus one in the lower; 0 is a free slot. */
  private final long[] slots;

  /** An index of the stored keys, with room for this many in all. */
  HashedIndex(CodedKeys stored, long capacity) {
    this.stored = stored;
    this.slots = new long[slotsFor(capacity)];
    int[] hashes = new int[stored.size()];
    hash(stored, hashes);
    for (int id = 0; id < hashes.length; id++) {
      slots[slotOf(stored, id, hashes[id])] = (long) hashes[id] << 32 | (id + 1);
    }
  }

  static int slotsFor(long capacity) {
    if (capacity > 1 << 29) {
      throw new CoppiceException(
          ErrorCode.LIMIT_EXCEEDED, "a join or grouping has over 2^29 distinct keys");
    }
    return Integer.highestOneBit((int) Math.max(capacity - 1, 8)) * 4;
  }

  @Override
  public void find(CodedKeys rows, int[] ids) {
    hash(rows, ids);
    for (int row = 0; row < ids.length; row++) {
      ids[row] = (int) slots[slotOf(rows, row, ids[row])] - 1;
    }
  }

  @Override
  public boolean insert(CodedKeys rows, int[] ids) {
    if (stored.size() + rows.size() > slots.length / 2) {
      return false;
    }
    hash(rows, ids);
    for (int row = 0; row < ids.length; row++) {
      int at = slotOf(rows, row, ids[row]);
      if (slots[at] == 0) {
        slots[at] = (long) ids[row] << 32 | (stored.append(rows, row) + 1);
      }
      ids[row] = (int) slots[at] - 1;
    }
    return true;
  }

  @Override
  public long bytes() {
    return 8L * slots.length;
  }

  /** The slot that has the row's key, or the free one where it would go. */
  private int slotOf(CodedKeys rows, int row, int hash) {
    int mask = slots.length - 1;
    int at = hash & mask;
    while (slots[at] != 0
        && !((int) (slots[at] >>> 32) == hash && stored.matches((int) slots[at] - 1, rows, row))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  private static void hash(CodedKeys rows, int[] hashes) {
    Arrays.fill(hashes, 0);
    for (int column = 0; column < rows.columns(); column++) {
      long[] codes = rows.codes(column);
      boolean[] nulls = rows.nulls(column);
      for (int row = 0; row < hashes.length; row++) {
        long mixed =
            ((nulls != null && nulls[row] ? NULL_CODE : codes[row]) + ((long) hashes[row] << 32))
                * SCRAMBLE;
        hashes[row] = (int) (((mixed ^ (mixed >>> 32)) * SCRAMBLE) >>> 32);
      }
    }
  }
}
