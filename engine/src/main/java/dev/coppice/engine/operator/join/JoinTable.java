package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.operator.hash.RankedKeys;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.Supplier;

/** The build side's rows by key. With no key columns, all rows have the same key. */
final class JoinTable {
  private static final String PURPOSE = "the hash table of a join";

  private final Supplier<KeyTable.Finder> finders;
  private final int rowCount;
  private final int[] keyOfRow;
  private final boolean hasNullKey;

  /** Where each key's rows start in {@link #rowsByKey}. Both are empty if the keys are unique. */
  private final int[] starts;

  private final int[] rowsByKey;

  JoinTable(Batch keyColumns, MemoryAccount memory) {
    rowCount = keyColumns.size();
    memory.reserveFor(PURPOSE).resize(12L * rowCount);
    RankedKeys ranked =
        keyColumns.columns().size() == 1
            ? RankedKeys.of(keyColumns.column(0), memory.reserveFor(PURPOSE)).orElse(null)
            : null;
    int keyCount;
    if (ranked == null) {
      KeyTable keys =
          new KeyTable(
              keyColumns.columns().stream().map(Vector::type).toList(), memory.reserveFor(PURPOSE));
      keyOfRow = keys.insert(keyColumns);
      keyCount = keys.size();
      finders = keys::finder;
    } else {
      keyCount = ranked.size();
      boolean unique = keyCount == rowCount;
      KeyTable.Finder finder =
          unique ? rowFinder(ranked, keyColumns.column(0)) : keys -> ranked.find(keys.column(0));
      keyOfRow = unique ? new int[0] : ranked.find(keyColumns.column(0));
      finders = () -> finder;
    }

    hasNullKey = keyColumns.columns().stream().anyMatch(Vector::hasNull);
    starts = new int[keyCount == rowCount ? 0 : keyCount + 1];
    rowsByKey = keyCount == rowCount ? starts : RowSorter.bySlot(keyOfRow, starts);
  }

  /** Finds the rows of unique keys. A dimension is often in key order, so that ranks are rows. */
  private static KeyTable.Finder rowFinder(RankedKeys ranked, Vector keys) {
    long[] values = ((LongVector) keys).values();
    int ascending = 1;
    while (ascending < keys.size() && values[ascending - 1] < values[ascending]) {
      ascending++;
    }
    if (ascending == keys.size()) {
      return probe -> ranked.find(probe.column(0));
    }
    int[] ranks = ranked.find(keys);
    int[] rowAfterRank = new int[ranks.length + 1];
    rowAfterRank[0] = KeyTable.ABSENT;
    for (int row = 0; row < ranks.length; row++) {
      YieldPoint.passAt(row);
      rowAfterRank[ranks[row] + 1] = row;
    }
    return probe -> {
      int[] found = ranked.find(probe.column(0));
      for (int at = 0; at < found.length; at++) {
        found[at] = rowAfterRank[found[at] + 1];
      }
      return found;
    };
  }

  KeyTable.Finder finder() {
    return finders.get();
  }

  int rowCount() {
    return rowCount;
  }

  /** If so, a key's id is the number of its row. */
  boolean isUnique() {
    return starts.length == 0;
  }

  boolean hasNullKey() {
    return hasNullKey;
  }

  int keyOf(int row) {
    return isUnique() ? row : keyOfRow[row];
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
