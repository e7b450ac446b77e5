package dev.coppice.engine.join;

import dev.coppice.engine.hash.KeyTable;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.RowSorter;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;

/** The build side's rows by key. With no key columns, all rows have the same key. */
final class JoinTable {
  private final KeyTable keys;
  private final int[] keyOfRow;
  private final boolean hasNullKey;

  /** Where each key's rows start in {@link #rowsByKey}. Both are empty if the keys are unique. */
  private final int[] starts;

  private final int[] rowsByKey;

  JoinTable(Batch keyColumns, MemoryAccount memory) {
    String purpose = "the hash table of a join";
    memory.reserveFor(purpose).resize(12L * keyColumns.size());
    keys =
        new KeyTable(
            keyColumns.columns().stream().map(Vector::type).toList(), memory.reserveFor(purpose));
    keyOfRow = keys.insert(keyColumns);
    hasNullKey =
        keyColumns.columns().stream()
            .anyMatch(
                column -> column.nulls() != null && Rows.notNull(column).length < column.size());
    boolean unique = keys.size() == keyOfRow.length;
    starts = new int[unique ? 0 : keys.size() + 1];
    rowsByKey = unique ? starts : RowSorter.bySlot(keyOfRow, starts);
  }

  KeyTable.Finder finder() {
    return keys.finder();
  }

  int rowCount() {
    return keyOfRow.length;
  }

  /** If so, a key's id is the number of its row. */
  boolean isUnique() {
    return starts.length == 0;
  }

  boolean hasNullKey() {
    return hasNullKey;
  }

  int keyOf(int row) {
    return keyOfRow[row];
  }

  /** The rows of each of some keys, which may be absent. */
  Candidates rowsOf(int[] ids) {
    return new Candidates() {
      @Override
      public int count(int probeRow) {
        int key = ids[probeRow];
        return key == KeyTable.ABSENT ? 0 : isUnique() ? 1 : starts[key + 1] - starts[key];
      }

      @Override
      public int buildRow(int probeRow, int nth) {
        return isUnique() ? ids[probeRow] : rowsByKey[starts[ids[probeRow]] + nth];
      }
    };
  }
}
