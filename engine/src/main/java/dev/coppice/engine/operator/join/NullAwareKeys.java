package dev.coppice.engine.operator.join;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.function.Function;

/**
 * Finds the candidates of an IN whose equalities are tested pair by pair, because they may come out
 * unknown. A probe row without NULLs can only meet the build rows that equal it and those that have
 * a NULL, so only NULLs cost a comparison with every row.
 */
final class NullAwareKeys {
  private final JoinTable byAllKeys;
  private final int[] rowsWithNull;

  /** Those rows, by the keys in which NULL is a value like any other. */
  private final JoinTable withNull;

  NullAwareKeys(JoinKeys keys, Batch buildRows, MemoryAccount memory) {
    Batch values = keys.ofBuild(buildRows);
    byAllKeys = new JoinTable(keys, values, memory);
    boolean[] unknown = keys.unknownRows(values);
    rowsWithNull = unknown == null ? new int[0] : RowNumbers.where(unknown, true, values.size());
    Batch rows = buildRows.take(rowsWithNull, rowsWithNull.length);
    withNull = JoinTable.of(keys.only(JoinKey::nullsMatch), rows, memory);
  }

  Candidates.Pruner pruner() {
    Function<Batch, JoinTable.Found> exact = byAllKeys.lookup();
    Function<Batch, JoinTable.Found> loose = withNull.lookup();
    return (batch, all) -> {
      JoinTable.Found equal = exact.apply(batch);
      return Candidates.withKeyless(
          equal.unknown, all, equal, row -> row, loose.apply(batch), rowsWithNull);
    };
  }
}
