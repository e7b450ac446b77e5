package dev.coppice.storage.catalog.segment;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A bounded set of hashes, fast enough to be given every row of a load. */
final class TokenSet {
  /** No token ends in six set bits: those hold a count of leading zeros, which is at most 38. */
  private static final int FREE = -1;

  /** So sparse that a look-up nearly always ends at its first slot. */
  private static final int SLOTS_PER_TOKEN = 16;

  private final int capacity;
  private final int[] slots;
  private int size;

  TokenSet(int capacity) {
    this.capacity = capacity;
    slots = new int[Integer.highestOneBit(SLOTS_PER_TOKEN * (capacity + 1))];
    Arrays.fill(slots, FREE);
  }

  /** Returns false if the token is new and there is no room for it. */
  boolean add(int token) {
    int mask = slots.length - 1;
    for (int slot = (token >>> 6) & mask; slots[slot] != token; slot = (slot + 1) & mask) {
      if (slots[slot] == FREE) {
        if (size == capacity) {
          return false;
        }
        slots[slot] = token;
        size++;
        break;
      }
    }
    return true;
  }

  int size() {
    return size;
  }

  IntStream sorted() {
    return Arrays.stream(slots).filter(token -> token != FREE).sorted();
  }
}
