package dev.coppice.engine.operator.join.table;

import java.util.Arrays;

/** For any keys: a slot is the number of some build row that has the key. */
final class HashedSlots implements KeySlots {
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  private final long[][] stored;
  private final int rowCount;
  private final HashSlots table;

  /** Hashes the build side's keys, and notes the slot of each row. */
  HashedSlots(long[][] stored, int[] slotOfRow, BuildResources resources) {
    this.stored = stored;
    rowCount = slotOfRow.length;
    table = new HashSlots(rowCount, resources);
    resources.inRanges(
        rowCount, (from, to) -> table.insert(new Codes(stored), from, to, slotOfRow));
  }

  @Override
  public int count() {
    return rowCount;
  }

  @Override
  public void find(long[][] keys, int from, int to, int[] slots) {
    table.find(new Codes(keys), from, to, slots);
  }

  private final class Codes implements HashSlots.Keys {
    private final long[][] columns;

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the prefetch.
    private long fetched;

    Codes(long[][] columns) {
      this.columns = columns;
    }

    @Override
    public void hash(int from, int count, long[] hashes) {
      Arrays.fill(hashes, 0);
      for (long[] codes : columns) {
        for (int at = 0; at < count; at++) {
          long mixed = (codes[from + at] + hashes[at]) * SCRAMBLE;
          hashes[at] = (mixed ^ (mixed >>> 32)) * SCRAMBLE;
        }
      }
    }

    @Override
    public void prefetch(int[] rows, int count) {
      long sum = 0;
      for (long[] codes : stored) {
        for (int at = 0; at < count; at++) {
          sum += codes[rows[at]];
        }
      }
      fetched += sum;
    }

    @Override
    public boolean equalsRow(int key, int row) {
      boolean equal = columns[0][key] == stored[0][row];
      for (int column = 1; column < columns.length; column++) {
        equal &= columns[column][key] == stored[column][row];
      }
      return equal;
    }
  }
}
