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
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the candidates of a join once a {@linkplain FailureAnalysis#isLenient lenient} key has
 * failed. A row on which it fails meets all that share its other keys, so that the guards in the
 * residual or above can drop the pairs. Every other row still meets only those that equal it.
 */
final class LenientKeys {
  private final Join join;
  private final BatchLayout probe;
  private final ExpressionCompiler compiler;
  private final JoinTable allBySafeKeys;
  private final Split build;
  private final JoinTable soundByAllKeys;
  private final JoinTable failingBySafeKeys;

  /** The rows of a batch that may match, by whether their keys can be computed. */
  private static final class Split {
    final int[] sound;
    final int[] failing;

    Split(int[] rows, boolean[] fails) {
      sound =
          Arrays.stream(RowNumbers.where(fails, false, fails.length)).map(at -> rows[at]).toArray();
      failing =
          Arrays.stream(RowNumbers.where(fails, true, fails.length)).map(at -> rows[at]).toArray();
    }
  }

  LenientKeys(
      Join join,
      BatchLayout layout,
      Batch rows,
      BatchLayout probe,
      ExpressionCompiler compiler,
      MemoryAccount memory) {
    this.join = join;
    this.probe = probe;
    this.compiler = compiler;
    compiler.demandRechecks();
    build = splitter(JoinKey::right, layout).apply(rows);
    JoinKeys keys = new JoinKeys(join.keys(), probe, layout, compiler);
    JoinKeys safe = keys.only(key -> !FailureAnalysis.isLenient(key));
    allBySafeKeys = JoinTable.of(safe, rows, memory);
    soundByAllKeys = JoinTable.of(keys, rows.take(build.sound, build.sound.length), memory);
    failingBySafeKeys = JoinTable.of(safe, rows.take(build.failing, build.failing.length), memory);
  }

  /** The table whose candidates are pruned. */
  JoinTable bySafeKeys() {
    return allBySafeKeys;
  }

  Candidates.Pruner pruner() {
    Function<Batch, Split> splitter = splitter(JoinKey::left, probe);
    Function<Batch, JoinTable.Found> exact = soundByAllKeys.lookup();
    Function<Batch, JoinTable.Found> loose = failingBySafeKeys.lookup();
    return (batch, all) -> {
      Split split = splitter.apply(batch);
      boolean[] fails = new boolean[batch.size()];
      Arrays.stream(split.failing).forEach(row -> fails[row] = true);
      int[] found = exact.apply(batch.take(split.sound, split.sound.length)).ids;
      int[] ids = new int[batch.size()];
      Arrays.fill(ids, KeyTable.ABSENT);
      for (int at = 0; at < found.length; at++) {
        ids[split.sound[at]] = found[at];
      }
      Candidates equal = soundByAllKeys.new Found(ids, null);
      return Candidates.withKeyless(
          fails, all, equal, row -> build.sound[row], loose.apply(batch), build.failing);
    };
  }

  /** The guards that read just this side come first, and spare the rows that they stop. */
  private Function<Batch, Split> splitter(Function<JoinKey, Expression> side, BatchLayout layout) {
    List<Expression> own =
        Logical.conjuncts(join.residual()).stream()
            .filter(term -> term.variables().stream().allMatch(layout::contains))
            .toList();
    Selector guards = compiler.selector(FailureAnalysis.lenient(Logical.and(own)), layout);
    List<Evaluator> values =
        join.keys().stream().map(key -> compiler.compile(side.apply(key), layout)).toList();
    return batch -> {
      int[] passed = new int[batch.size()];
      int count = guards.select(batch, passed);
      Batch rows = batch.take(passed, count);
      boolean[] fails = new boolean[count];
      values.forEach(value -> markFailing(value, rows, 0, count, fails));
      return new Split(passed, fails);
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
