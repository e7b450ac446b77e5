package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the candidates of an IN whose equalities are tested pair by pair, because they may come out
 * unknown. A probe row without NULLs can only meet the build rows that equal it and those that have
 * a NULL, so only NULLs cost a comparison with every row.
 */
final class NullAwareKeys {
  private final KeyedRows byAllKeys;
  private final int[] rowsWithNull;

  /** Those rows, by the keys in which NULL is a value like any other. */
  private final KeyedRows withNull;

  NullAwareKeys(
      List<JoinKey> keys,
      Batch values,
      BatchLayout probe,
      ExpressionCompiler compiler,
      MemoryAccount memory) {
    byAllKeys = new KeyedRows(keys, values, probe, compiler, memory);
    boolean[] hasNull = new boolean[values.size()];
    for (int key = 0; key < keys.size(); key++) {
      for (int row = 0; !keys.get(key).nullsMatch() && row < hasNull.length; row++) {
        hasNull[row] |= values.column(key).isNull(row);
      }
    }
    rowsWithNull = RowNumbers.where(hasNull, true, hasNull.length);
    int[] twoValued =
        IntStream.range(0, keys.size()).filter(key -> keys.get(key).nullsMatch()).toArray();
    withNull =
        new KeyedRows(
            Arrays.stream(twoValued).mapToObj(keys::get).toList(),
            values.select(twoValued).take(rowsWithNull, rowsWithNull.length),
            probe,
            compiler,
            memory);
  }

  Candidates.Sieve sieve() {
    ProbeKeys exact = byAllKeys.lookup();
    ProbeKeys loose = withNull.lookup();
    return (batch, all) -> {
      ProbeKeys.Found found = exact.find(batch);
      Candidates equal = byAllKeys.table().rowsOf(found.ids);
      Candidates unknown = withNull.table().rowsOf(loose.find(batch).ids);
      return new Candidates() {
        @Override
        public int count(int row) {
          return hasNull(row) ? all.count(row) : equal.count(row) + unknown.count(row);
        }

        @Override
        public int buildRow(int row, int nth) {
          if (hasNull(row)) {
            return all.buildRow(row, nth);
          }
          return nth < equal.count(row)
              ? equal.buildRow(row, nth)
              : rowsWithNull[unknown.buildRow(row, nth - equal.count(row))];
        }

        private boolean hasNull(int row) {
          return found.unknown != null && found.unknown[row];
        }
      };
    };
  }
}
