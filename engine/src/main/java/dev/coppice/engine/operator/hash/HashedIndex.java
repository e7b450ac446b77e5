package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/**
 * An open-addressing hash table of packed keys, at most half full.
 *
 * <p>A slot holds an id, and as much of the key's hash as fits beside it. The hash of a one-word
 * key is a permutation of its bits, so for keys of up to about 40 bits the slot alone decides.
 *
 * <p>A large table misses the cache at every key, and a search that branches on what it finds waits
 * for each miss in turn. So rows are taken a window at a time, in loops that do not branch: each
 * row's first slot is loaded, then the key that it points to is compared. Only the rows that this
 * does not settle are searched for one by one, in memory that is by then in the cache.
 */
final class HashedIndex implements KeyIndex {
  private static final long FIRST_SCRAMBLE = 0x9E3779B97F4A7C15L;
  private static final long SECOND_SCRAMBLE = 0xBF58476D1CE4E5B9L;

  private static final int WINDOW = 512;

  /** In place of an id: the row's first slot has another key. */
  private static final int UNSETTLED = -2;

  private final KeyPacking packing;
  private final int keyBits;

  /** For each word of the keys, its values by id. */
  private final long[][] stored;

  /** The top of the key's hash, and under {@link #idMask} its id plus one; 0 is a free slot. */
  private long[] slots;

  private int idMask;
  private int size;

  /**
   * An index of some distinct keys, with room for this many in all.
   *
   * @param spare slots that another index no longer needs, which serve if they are as many
   */
  HashedIndex(KeyPacking packing, CodedKeys keys, long capacity, long[] spare) {
    this.packing = packing;
    this.keyBits = packing.words() == 1 ? Math.max(1, packing.bits()) : 2 * Long.SIZE;
    this.slots = spare.length == slotsFor(capacity) ? spare : new long[slotsFor(capacity)];
    Arrays.fill(spare, 0);
    this.idMask = slots.length - 1;
    this.stored = new long[packing.words()][slots.length / 2];
    search(keys, new int[keys.size()], true);
  }

  /** Counts a word for each column, as the keys will take when they are unpacked. */
  static long bytesFor(long capacity, int columns) {
    return (8L + 4L * columns) * slotsFor(capacity);
  }

  private static int slotsFor(long capacity) {
    if (capacity > 1 << 29) {
      throw new CoppiceException(
          ErrorCode.LIMIT_EXCEEDED, "a join or grouping has over 2^29 distinct keys");
    }
    return Integer.highestOneBit((int) Math.max(capacity - 1, 8)) * 4;
  }

  long[] slots() {
    return slots;
  }

  KeyPacking packing() {
    return packing;
  }

  /** Makes room for this many keys in all. Slots keep their order, so no key is hashed again. */
  void grow(long capacity) {
    if (slotsFor(capacity) <= slots.length) {
      return;
    }
    long[] old = slots;
    long oldMask = idMask;
    slots = new long[slotsFor(capacity)];
    idMask = slots.length - 1;
    for (int at = 0; at < old.length; at++) {
      YieldPoint.passAt(at);
      if (old[at] != 0) {
        int free = firstSlot(old[at]);
        while (slots[free] != 0) {
          free = (free + 1) & idMask;
        }
        slots[free] = tagOf(old[at]) | (old[at] & oldMask);
      }
    }
    Arrays.setAll(stored, word -> Arrays.copyOf(stored[word], slots.length / 2));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public CodedKeys keys(int from, int count) {
    return packing.unpack(stored, from, count);
  }

  @Override
  public void find(CodedKeys rows, int[] ids) {
    search(rows, ids, false);
  }

  @Override
  public boolean insert(CodedKeys rows, int[] ids) {
    return search(rows, ids, true);
  }

  @Override
  public long bytes() {
    return bytesFor(slots.length / 2, packing.columns());
  }

  private boolean search(CodedKeys rows, int[] ids, boolean adding) {
    int most = Math.min(WINDOW, ids.length);
    long[][] words = new long[stored.length][];
    Arrays.setAll(words, word -> new long[most]);
    long[] hashes = new long[most];
    int[] open = new int[most];
    for (int from = 0; from < ids.length; from += WINDOW) {
      YieldPoint.passAt(from + WINDOW - 1);
      int count = Math.min(WINDOW, ids.length - from);
      boolean allFit = packing.pack(rows, from, count, words);
      if (adding && !(allFit && size + count <= slots.length / 2)) {
        return false;
      }
      hash(words, count, hashes);
      guess(hashes, count, ids, from);
      for (int word = 0; !slotsDecide() && word < words.length; word++) {
        confirm(stored[word], words[word], count, ids, from);
      }
      int openCount = rowsUpTo(adding ? KeyTable.ABSENT : UNSETTLED, ids, from, count, open);
      settle(words, hashes, open, openCount, ids, from, adding);
      if (!allFit) {
        packing.markMisfits(rows, from, count, ids);
      }
    }
    return true;
  }

  private boolean slotsDecide() {
    return keyBits <= Long.numberOfLeadingZeros(idMask);
  }

  /** A key of fewer than 64 bits has a hash of as many, at the top of the word. */
  private void hash(long[][] words, int count, long[] hashes) {
    int unused = Math.max(0, Long.SIZE - keyBits);
    int half = (Long.SIZE - unused + 1) / 2;
    long used = -1L << unused;
    Arrays.fill(hashes, 0);
    for (long[] word : words) {
      for (int at = 0; at < count; at++) {
        long mixed = (hashes[at] + (word[at] << unused)) * FIRST_SCRAMBLE;
        hashes[at] = (mixed ^ ((mixed >>> half) & used)) * SECOND_SCRAMBLE;
      }
    }
  }

  /** For each row, the id in its first slot if that has its hash; else ABSENT if that is free. */
  private void guess(long[] hashes, int count, int[] ids, int from) {
    long[] table = slots;
    int mask = idMask;
    int shift = Long.numberOfLeadingZeros(mask);
    for (int at = 0; at < count; at++) {
      long slot = table[(int) (hashes[at] >>> shift)];
      int idPlusOne = (int) slot & mask;
      int differs = (int) (-((slot ^ hashes[at]) >>> -shift) >> 63);
      ids[from + at] = ((idPlusOne - 1) | differs) + (differs & (-idPlusOne >> 31));
    }
  }

  /** Unsettles the guesses whose key has another value in this word. */
  private static void confirm(long[] storedWord, long[] word, int count, int[] ids, int from) {
    for (int at = 0; at < count; at++) {
      int id = ids[from + at];
      int isGuess = ~(id >> 31);
      long difference = storedWord[id & isGuess] ^ word[at];
      int isWrong = (int) ((difference | -difference) >> 63) & isGuess;
      ids[from + at] = (id | isWrong) + isWrong;
    }
  }

  /** Lists the window's rows whose id is at most the given one, and returns how many they are. */
  private static int rowsUpTo(int greatest, int[] ids, int from, int count, int[] rows) {
    int found = 0;
    for (int at = 0; at < count; at++) {
      rows[found] = at;
      found += (ids[from + at] - greatest - 1) >>> 31;
    }
    return found;
  }

  private void settle(
      long[][] words, long[] hashes, int[] rows, int count, int[] ids, int from, boolean adding) {
    long[] table = slots;
    int mask = idMask;
    boolean slotsDecide = slotsDecide();
    for (int next = 0; next < count; next++) {
      int row = rows[next];
      long tag = tagOf(hashes[row]);
      int at = firstSlot(hashes[row]);
      long slot = table[at];
      while (slot != 0
          && !(tagOf(slot) == tag
              && (slotsDecide || matches(((int) slot & mask) - 1, words, row)))) {
        at = (at + 1) & mask;
        slot = table[at];
      }
      if (adding && slot == 0) {
        stored[0][size] = words[0][row];
        for (int word = 1; word < words.length; word++) {
          stored[word][size] = words[word][row];
        }
        slot = tag | ++size;
        table[at] = slot;
      }
      ids[from + row] = ((int) slot & mask) - 1;
    }
  }

  private boolean matches(int id, long[][] words, int row) {
    for (int word = 0; word < words.length; word++) {
      if (stored[word][id] != words[word][row]) {
        return false;
      }
    }
    return true;
  }

  private long tagOf(long hash) {
    return hash & ~(long) idMask;
  }

  private int firstSlot(long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(idMask));
  }
}
