package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * An open-addressing hash table of row numbers, at most half full. A slot is one int: the row's
 * number plus one, and above it as many bits of its hash as there is room for. Threads add rows
 * together, by compare-and-set.
 *
 * <p>A large table misses the cache at every key, and a search that branches on what it finds waits
 * for each miss in turn. So keys are taken a window at a time, in loops that do not branch.
 */
final class HashSlots {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int WINDOW = 256;

  /** A table of up to so many rows can afford more slots, and so has fewer collisions. */
  private static final int FEW_ROWS = 1 << 14;

  /** Keys that are looked up or added, beside those that the table's rows have. */
  interface Keys {
    /** Puts the hashes of some consecutive keys at the start of the array. */
    void hash(int from, int count, long[] hashes);

    boolean equalsRow(int key, int row);

    /** Fetches into the cache what {@link #equalsRow} will read of these rows. */
    default void prefetch(int[] rows, int count) {}
  }

  private final int[] slots;
  private final int rowMask;

  HashSlots(int rowCount, BuildResources resources) {
    if (rowCount >= 1 << 29) {
      throw new CoppiceException(ErrorCode.LIMIT_EXCEEDED, "a join has to hash over 2^29 rows");
    }
    int power = Integer.highestOneBit(Math.max(1, rowCount));
    int length = power * (rowCount < FEW_ROWS ? 16 : 4);
    resources.reserve(4L * length);
    slots = new int[length];
    rowMask = 2 * power - 1;
  }

  /** Adds the rows in {@code [from, to)}, and notes for each the one that stands for its key. */
  void insert(Keys rows, int from, int to, int[] found) {
    Window window = new Window(rows, to - from);
    for (int first = from; first < to; first += WINDOW) {
      int count = Math.min(WINDOW, to - first);
      window.search(first, count, found);
      for (int at = 0; at < count; at++) {
        if (found[first + at] < 0) {
          found[first + at] = window.searchOn(at, first + at, /* adding= */ true);
        }
      }
    }
  }

  /** Notes for the keys in {@code [from, to)} the row that stands for each, or -1. */
  void find(Keys keys, int from, int to, int[] found) {
    Window window = new Window(keys, to - from);
    for (int first = from; first < to; first += WINDOW) {
      window.search(first, Math.min(WINDOW, to - first), found);
    }
  }

  /** The searches for a few keys, which advance together. */
  private final class Window {
    private final Keys keys;
    private final long[] hashes;

    /** The slot that each search has come to. */
    private final int[] places;

    private final int[] open;
    private final int[] guesses;

    Window(Keys keys, int keyCount) {
      this.keys = keys;
      hashes = new long[Math.min(WINDOW, keyCount)];
      places = new int[hashes.length];
      open = new int[hashes.length];
      guesses = new int[hashes.length];
    }

    void search(int first, int count, int[] found) {
      keys.hash(first, count, hashes);
      int shift = Long.numberOfLeadingZeros(slots.length - 1L);
      for (int at = 0; at < count; at++) {
        places[at] = (int) (hashes[at] >>> shift);
        open[at] = at;
      }
      for (int left = count; left > 0; ) {
        left = step(first, left, found);
      }
      confirm(first, count, found);
    }

    /** Tries a slot for each open search, and returns how many have met another key's. */
    private int step(int first, int count, int[] found) {
      int mask = slots.length - 1;
      for (int each = 0; each < count; each++) {
        guesses[each] = slots[places[open[each]] & mask];
      }
      int left = 0;
      for (int each = 0; each < count; each++) {
        int at = open[each];
        int slot = guesses[each];
        int difference = (slot ^ (int) hashes[at]) & ~rowMask;
        int goesOn = ((slot | -slot) & (difference | -difference)) >>> 31;
        found[first + at] = (slot & rowMask) - 1;
        places[at] += goesOn;
        open[left] = at;
        left += goesOn;
      }
      return left;
    }

    private void confirm(int first, int count, int[] found) {
      int hits = 0;
      for (int at = 0; at < count; at++) {
        open[hits] = at;
        guesses[hits] = found[first + at];
        hits += ~found[first + at] >>> 31;
      }
      keys.prefetch(guesses, hits);
      for (int hit = 0; hit < hits; hit++) {
        int key = first + open[hit];
        if (!keys.equalsRow(key, guesses[hit])) {
          found[key] = searchOn(open[hit], key, /* adding= */ false);
        }
      }
    }

    /** Takes one search to its end. */
    int searchOn(int at, int key, boolean adding) {
      int tag = (int) hashes[at] & ~rowMask;
      for (int place = places[at] & (slots.length - 1); ; ) {
        int slot = (int) SLOT.getOpaque(slots, place);
        if (slot == 0) {
          if (!adding) {
            return -1;
          } else if (SLOT.weakCompareAndSetPlain(slots, place, 0, tag | (key + 1))) {
            return key;
          }
        } else if ((slot & ~rowMask) == tag && keys.equalsRow(key, (slot & rowMask) - 1)) {
          return (slot & rowMask) - 1;
        } else {
          place = (place + 1) & (slots.length - 1);
        }
      }
    }
  }
}
