package dev.coppice.storage.format.index;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Compares an index with its column, by meaning: another writer may lay the same index out anew.
 */
public final class IndexCheck {
  private IndexCheck() {}

  /** Whether the index lists each row once, under the row's key, with the keys in order. */
  public static boolean agrees(SegmentIndex index, StoredColumn column, DataType type) {
    int[] slots = new int[column.rowCount()];
    if (!findSlots(index, slots)) {
      return false;
    }
    SelectionVector all = SelectionVector.ofRun(0, slots.length);
    PackedSection keys = index.keys();
    Vector values;
    IntToLongFunction keyOfRow;
    IntToLongFunction keyOfSlot;
    if (column instanceof CodedColumn coded) {
      LongVector numbers = coded.numbers(all);
      values = numbers;
      keyOfRow = row -> numbers.values()[row];
      keyOfSlot = keys.size() == 0 ? slot -> coded.extent().least() + slot : keys::get;
    } else {
      values = column.read(all, type);
      int[] ranks = Ranking.of(values).ranks();
      keyOfRow = row -> ranks[row];
      keyOfSlot = slot -> keys.get(slot) < ranks.length ? ranks[(int) keys.get(slot)] : -1;
    }
    int nullSlot = index.nullSlot();
    for (int row = 0; row < slots.length; row++) {
      int slot = slots[row];
      boolean underItsKey =
          slot == nullSlot
              ? values.isNull(row)
              : !values.isNull(row) && keyOfSlot.applyAsLong(slot) == keyOfRow.applyAsLong(row);
      if (!underItsKey) {
        return false;
      }
    }
    return IntStream.range(1, nullSlot)
        .allMatch(slot -> keyOfSlot.applyAsLong(slot - 1) < keyOfSlot.applyAsLong(slot));
  }

  /** Notes the slot of each row. Returns whether each has just one, and the counts are right. */
  private static boolean findSlots(SegmentIndex index, int[] slots) {
    Arrays.fill(slots, -1);
    int found = 0;
    for (int slot = 0; slot <= index.nullSlot(); slot++) {
      int key = index.frequent().keyAt(slot);
      int[] rows = key < 0 ? index.lists().rowsOf(slot) : index.frequent().bitmap(key).toArray();
      int listed = index.lists().rowCount(new int[] {slot, slot + 1}, 1);
      if (rows.length != listed + (key < 0 ? 0 : index.frequent().rowCount(key))) {
        return false;
      }
      for (int row : rows) {
        if (row < 0 || row >= slots.length || slots[row] >= 0) {
          return false;
        }
        slots[row] = slot;
      }
      found += rows.length;
    }
    return found == slots.length;
  }
}
