package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.operator.hash.RankedKeys;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The hash table of a join: the build side's rows by key. With no key columns, all rows have the
 * same key.
 */
final class JoinTable {
  private static final String PURPOSE = "the hash table of a join";

  private final JoinKeys keys;
  private final Supplier<KeyTable.Finder> finders;
  private final int rowCount;
  private final int[] keyOfRow;
  private final boolean hasNullKey;

  /** Where each key's rows start in {@link #rowsByKey}. Both are empty if the keys are unique. */
  private final int[] starts;

  private final int[] rowsByKey;

  JoinTable(JoinKeys keys, Batch keyColumns, MemoryAccount memory) {
    this.keys = keys;
    rowCount = keyColumns.size();
    memory.reserveFor(PURPOSE).resize(12L * rowCount);
    RankedKeys ranked =
        keyColumns.columns().size() == 1
            ? RankedKeys.of(keyColumns.column(0), memory.reserveFor(PURPOSE)).orElse(null)
            : null;
    int keyCount;
    if (ranked == null) {
      KeyTable ids = new KeyTable(keyColumns.types(), memory.reserveFor(PURPOSE));
      keyOfRow = ids.insert(keyColumns);
      keyCount = ids.size();
      finders = ids::finder;
    } else {
      keyCount = ranked.size();
      boolean unique = keyCount == rowCount;
      KeyTable.Finder finder =
          unique ? rowFinder(ranked, keyColumns.column(0)) : probe -> ranked.find(probe.column(0));
      keyOfRow = unique ? new int[0] : ranked.find(keyColumns.column(0));
      finders = () -> finder;
    }

    hasNullKey = JoinKeys.hasNull(keyColumns);
    starts = new int[keyCount == rowCount ? 0 : keyCount + 1];
    rowsByKey = keyCount == rowCount ? starts : RowSorter.bySlot(keyOfRow, starts);
  }

  static JoinTable of(JoinKeys keys, Batch rows, MemoryAccount memory) {
    return new JoinTable(keys, keys.ofBuild(rows), memory);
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

  /** Looks up the keys of probe batches, for one thread. */
  Function<Batch, Found> lookup() {
    UnaryOperator<Batch> keysOf = keys.ofProbe();
    KeyTable.Finder finder = finders.get();
    return batch -> {
      Batch values = keysOf.apply(batch);
      boolean[] unknown = keys.unknownRows(values);
      int[] ids = finder.find(values);
      for (int row = 0; unknown != null && row < ids.length; row++) {
        ids[row] = unknown[row] ? KeyTable.ABSENT : ids[row];
      }
      return new Found(ids, unknown);
    };
  }

  JoinKeys keys() {
    return keys;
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

  /** The build rows whose key equals that of each probe row. */
  final class Found implements Candidates {
    /** Each row's key in the table, or {@link KeyTable#ABSENT}. */
    final int[] ids;

    /** See {@link JoinKeys#unknownRows}. */
    final boolean @Nullable [] unknown;

    Found(int[] ids, boolean @Nullable [] unknown) {
      this.ids = ids;
      this.unknown = unknown;
    }

    @Override
    public int count(int probeRow) {
      int key = ids[probeRow];
      return key == KeyTable.ABSENT ? 0 : isUnique() ? 1 : starts[key + 1] - starts[key];
    }

    @Override
    public int buildRow(int probeRow, int nth) {
      return isUnique() ? ids[probeRow] : rowsByKey[starts[ids[probeRow]] + nth];
    }
  }
}
