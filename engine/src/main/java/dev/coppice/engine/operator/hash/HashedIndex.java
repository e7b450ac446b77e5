package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/**
 * An open-addressing hash table, at most half full.
 *
 * <p>A large table misses the cache at every key, and a search that branches on what it finds waits
 * for each miss in turn. So rows are taken a window at a time, in loops that do not branch: each
 * row's first slot is loaded, then the key that it points to is compared. Only the rows that this
 * does not settle are searched for one by one, in memory that is by then in the cache.
 */
final class HashedIndex implements KeyIndex {
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;
  private static final long NULL_CODE = 0x5BD1E9955BD1E995L;

  private static final int WINDOW = 1024;

  private final CodedKeys stored;

  /** The key's hash in the upper half, and its id plus one in the lower; 0 is a free slot. */
  private final long[] slots;

  /** An index of the stored keys, with room for this many in all. */
  HashedIndex(CodedKeys stored, long capacity) {

    this.stored = stored;
    this.slots = new long[slotsFor(capacity)];
    int[] hashes = new int[stored.size()];
    hash(stored, hashes);
    int[] guesses = new int[WINDOW];
    for (int from = 0; from < hashes.length; from += WINDOW) {
      YieldPoint.pass();
      int count = Math.min(WINDOW, hashes.length - from);
      guess(hashes, from, count, guesses);
      for (int id = from; id < from + count; id++) {
        slots[slotOf(stored, id, hashes[id])] = (long) hashes[id] << 32 | (id + 1);
      }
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
    search(rows, ids, false);
  }

  @Override
  public boolean insert(CodedKeys rows, int[] ids) {
    if (stored.size() + rows.size() > slots.length / 2) {
      return false;
    }
    search(rows, ids, true);
    return true;
  }

  @Override
  public long bytes() {
    return 8L * slots.length;
  }

  private void search(CodedKeys rows, int[] ids, boolean adding) {
    hash(rows, ids);
    int[] guesses = new int[Math.min(WINDOW, ids.length)];
    for (int from = 0; from < ids.length; from += WINDOW) {
      YieldPoint.pass();
      int count = Math.min(WINDOW, ids.length - from);
      guess(ids, from, count, guesses);
      stored.confirm(guesses, rows, from, count);
      for (int row = from; row < from + count; row++) {
        int guess = guesses[row - from];
        ids[row] = guess >= 0 ? guess : idOf(rows, row, ids[row], adding);
      }
    }
  }

  /** For each row, the id in its first slot if that has its hash, or else a negative number. */
  private void guess(int[] hashes, int from, int count, int[] guesses) {
    for (int at = 0; at < count; at++) {
      int hash = hashes[from + at];
      long slot = slots[hash & (slots.length - 1)];
      int difference = (int) (slot >>> 32) ^ hash;
      guesses[at] = ((int) slot - 1) | ((difference | -difference) >> 31);
    }
  }

  private int idOf(CodedKeys rows, int row, int hash, boolean adding) {
    int at = slotOf(rows, row, hash);
    if (adding && slots[at] == 0) {
      slots[at] = (long) hash << 32 | (stored.append(rows, row) + 1);
    }
    return (int) slots[at] - 1;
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
      YieldPoint.passBefore(hashes.length);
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
