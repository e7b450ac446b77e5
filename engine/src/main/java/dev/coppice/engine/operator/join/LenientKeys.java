package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the candidates of a join once a {@linkplain JoinKey#isLenient lenient} key has failed. A
 * row on which it fails meets all that share its other keys, so that the guards in the residual or
 * above can drop the pairs. Every other row still meets only those that equal it.
 */
final class LenientKeys {
  /** The rows of a batch that may match, by whether their keys can be computed. */
  private static final class Sorted {
    final int[] sound;
    final int[] failing;

    Sorted(int[] rows, boolean[] fails) {
      sound =
          Arrays.stream(RowNumbers.where(fails, false, fails.length)).map(at -> rows[at]).toArray();
      failing =
          Arrays.stream(RowNumbers.where(fails, true, fails.length)).map(at -> rows[at]).toArray();
    }
  }

  private final List<JoinKey> keys;
  private final Expression residual;
  private final BatchLayout probe;
  private final ExpressionCompiler compiler;
  private final KeyedRows allBySafeKeys;
  private final int[] soundRows;
  private final KeyedRows soundByAllKeys;
  private final int[] failingRows;
  private final KeyedRows failingBySafeKeys;

  LenientKeys(
      Join join,
      BatchLayout build,
      Batch rows,
      BatchLayout probe,
      ExpressionCompiler compiler,
      MemoryAccount memory) {
    this.keys = join.keys();
    this.residual = join.residual();
    this.probe = probe;
    this.compiler = compiler;
    compiler.demandRechecks();
    Sorted sorted = sorter(JoinKey::right, build).apply(rows);
    soundRows = sorted.sound;
    failingRows = sorted.failing;
    List<JoinKey> safe = keys.stream().filter(key -> !FailureAnalysis.isLenient(key)).toList();
    allBySafeKeys = keyed(safe, build, rows, memory);
    soundByAllKeys = keyed(keys, build, rows.take(soundRows, soundRows.length), memory);
    failingBySafeKeys = keyed(safe, build, rows.take(failingRows, failingRows.length), memory);
  }

  private KeyedRows keyed(List<JoinKey> by, BatchLayout build, Batch rows, MemoryAccount memory) {
    List<Vector> values =
        compile(by, JoinKey::right, build).stream().map(each -> each.evaluate(rows)).toList();
    return new KeyedRows(by, new Batch(values, rows.size()), probe, compiler, memory);
  }

  private List<Evaluator> compile(
      List<JoinKey> some, Function<JoinKey, Expression> side, BatchLayout layout) {
    return some.stream().map(key -> compiler.compile(side.apply(key), layout)).toList();
  }

  /** The table whose candidates the sieve narrows. */
  KeyedRows bySafeKeys() {
    return allBySafeKeys;
  }

  Candidates.Sieve sieve() {
    Function<Batch, Sorted> sorter = sorter(JoinKey::left, probe);
    ProbeKeys exact = soundByAllKeys.lookup();
    ProbeKeys loose = failingBySafeKeys.lookup();
    return (batch, all) -> {
      Sorted sorted = sorter.apply(batch);
      boolean[] fails = new boolean[batch.size()];
      Arrays.stream(sorted.failing).forEach(row -> fails[row] = true);
      int[] sound = sorted.sound;
      int[] found = exact.find(batch.take(sound, sound.length)).ids;
      int[] ids = new int[batch.size()];
      Arrays.fill(ids, KeyTable.ABSENT);
      for (int at = 0; at < sound.length; at++) {
        ids[sound[at]] = found[at];
      }
      Candidates equal = soundByAllKeys.table().rowsOf(ids);
      Candidates failed = failingBySafeKeys.table().rowsOf(loose.find(batch).ids);
      return new Candidates() {
        @Override
        public int count(int row) {
          return fails[row] ? all.count(row) : equal.count(row) + failed.count(row);
        }

        @Override
        public int buildRow(int row, int nth) {
          if (fails[row]) {
            return all.buildRow(row, nth);
          }
          return nth < equal.count(row)
              ? soundRows[equal.buildRow(row, nth)]
              : failingRows[failed.buildRow(row, nth - equal.count(row))];
        }
      };
    };
  }

  /** The guards that read just this side come first, and spare the rows that they stop. */
  private Function<Batch, Sorted> sorter(Function<JoinKey, Expression> side, BatchLayout layout) {
    List<Expression> own =
        Logical.conjuncts(residual).stream()
            .filter(term -> term.variables().stream().allMatch(layout::contains))
            .toList();
    Selector guards = compiler.selector(FailureAnalysis.lenient(Logical.and(own)), layout);
    List<Evaluator> values = compile(keys, side, layout);
    return batch -> {
      int[] passed = new int[batch.size()];
      int count = guards.select(batch, passed);
      Batch rows = batch.take(passed, count);
      boolean[] fails = new boolean[count];
      values.forEach(value -> markFailing(value, rows, 0, count, fails));
      return new Sorted(passed, fails);
    };
  }

  private static void markFailing(
      Evaluator value, Batch rows, int from, int count, boolean[] fails) {
    YieldPoint.pass();
    try {
      value.evaluate(rows.slice(from, count));
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isOfValue(failure)) {
        throw failure;
      } else if (count == 1) {
        fails[from] = true;
      } else if (count > 1) {
        markFailing(value, rows, from, count / 2, fails);
        markFailing(value, rows, from + count / 2, count - count / 2, fails);
      }
    }
  }
}
