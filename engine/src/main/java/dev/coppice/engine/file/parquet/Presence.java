package dev.coppice.engine.file.parquet;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import org.jspecify.annotations.Nullable;

/** Which of some rows have a value. A page stores the values of just those. */
final class Presence {
  private final long[] bits;
  private final int rows;

  /** How many values come before each word. */
  private final int[] ranks;

  Presence(RleDecoder levels, int rows) {
    this.rows = rows;
    bits = levels.nextBits(rows);
    ranks = new int[bits.length];
    for (int word = 1; word < bits.length; word++) {
      ranks[word] = ranks[word - 1] + Long.bitCount(bits[word - 1]);
    }
  }

  int valueCount() {
    return ranks[ranks.length - 1];
  }

  /** Passes the values of all the rows, and gives some rows or all. */
  Vector read(PageValues stored, int @Nullable [] picks, DataType type) {
    int count = picks == null ? rows : picks.length;
    boolean[] nulls = new boolean[count];
    int[] places = new int[count];
    int present = place(picks, nulls, places);
    if (present == 0) {
      stored.skip(valueCount());
      return Vectors.repeat(type, null, count);
    }
    Vector found =
        picks == null ? stored.next(present) : stored.next(valueCount(), ranksOf(picks, present));
    return present == count ? found : found.take(places, count).withNulls(nulls);
  }

  /** Numbers the wanted rows that have a value, and returns how many they are. */
  private int place(int @Nullable [] picks, boolean[] nulls, int[] places) {
    int present = 0;
    for (int at = 0; at < places.length; at++) {
      int bit = bitOf(picks == null ? at : picks[at]);
      nulls[at] = bit == 0;
      places[at] = present & -bit;
      present += bit;
    }
    return present;
  }

  /** Where the values of those of some rows are that have one. */
  private int[] ranksOf(int[] picks, int present) {
    int[] found = new int[present];
    for (int at = 0, count = 0; count < present; at++) {
      int row = picks[at];
      found[count] = ranks[row >>> 6] + Long.bitCount(bits[row >>> 6] & ~(-1L << row));
      count += bitOf(row);
    }
    return found;
  }

  private int bitOf(int row) {
    return (int) (bits[row >>> 6] >>> row) & 1;
  }
}
