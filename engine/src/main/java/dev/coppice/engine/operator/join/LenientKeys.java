package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.operator.join.table.JoinTable;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates of a join once a {@linkplain FailureAnalysis#isLenient lenient} key has
 * failed. A row on which it fails meets all that share its other keys, so that the guards in the
 * residual or above can drop the pairs. Every other row still meets only those that equal it.
 */
final class LenientKeys {
  private final List<JoinKey> keys;
  private final List<Expression> terms;
  private final BuildSide build;
  private final BatchLayout probe;
  private final PairFilter whole;
  private final JoinKeys allKeys;
  private final JoinKeys safeKeys;
  private final @Nullable JoinTable soundByAllKeys;
  private final JoinTable failingBySafeKeys;
  private final JoinTable allBySafeKeys;

  /** The rows of a batch: a guard stops some, the keys of some fail, and the others are sound. */
  private static final class Split {
    final boolean[] stopped;
    final boolean[] notSound;
    final boolean[] notFailing;

    Split(boolean[] stopped, int[] others, boolean[] fails) {
      this.stopped = stopped;
      notSound = stopped.clone();
      notFailing = new boolean[stopped.length];
      Arrays.fill(notFailing, true);
      for (int at = 0; at < others.length; at++) {
        notSound[others[at]] = fails[at];
        notFailing[others[at]] = !fails[at];
      }
    }

    /** The batch with a sound row in the place of each other one; null if it has none. */
    @Nullable Batch withSoundRows(Batch batch) {
      int[] sound = RowNumbers.where(notSound, false, batch.size());
      if (sound.length == 0) {
        return null;
      }
      int[] rows = new int[batch.size()];
      Arrays.setAll(rows, row -> notSound[row] ? sound[0] : row);
      return batch.take(rows, rows.length);
    }
  }

  LenientKeys(
      List<JoinKey> keys,
      List<Expression> terms,
      BuildSide build,
      BatchLayout probe,
      BuildResources resources) {
    this.keys = keys;
    this.terms = terms;
    this.build = build;
    this.probe = probe;
    build.compiler().demandRechecks();
    whole = new PairFilter(Logical.and(terms), probe, build);
    allKeys = new JoinKeys(keys, probe, build.layout(), build.compiler());
    safeKeys = allKeys.only(key -> !FailureAnalysis.isLenient(key));
    Split split = splitter(JoinKey::right, build.layout()).apply(build.rows());
    Batch sound = split.withSoundRows(build.rows());
    soundByAllKeys =
        sound == null
            ? null
            : allKeys.tableOf(allKeys.ofBuild(sound), split.notSound, true, resources);
    Batch safe = safeKeys.ofBuild(build.rows());
    failingBySafeKeys = safeKeys.tableOf(safe, split.notFailing, true, resources);
    allBySafeKeys = safeKeys.tableOf(safe, split.stopped, true, resources);
  }

  Pairs.Finder forOneThread() {
    Function<Batch, Split> splitter = splitter(JoinKey::left, probe);
    UnaryOperator<Batch> allOf = allKeys.ofProbe();
    UnaryOperator<Batch> safeOf = safeKeys.ofProbe();
    JoinTable.Lookup equal = soundByAllKeys == null ? null : soundByAllKeys.new Lookup();
    JoinTable.Lookup failing = failingBySafeKeys.new Lookup();
    JoinTable.Lookup all = allBySafeKeys.new Lookup();
    PairFilter.Tester filter = whole.new Tester();
    return batch -> {
      Split split = splitter.apply(batch);
      Batch sound = split.withSoundRows(batch);
      Batch safe = safeOf.apply(batch);
      List<Pairs> pairs = new ArrayList<>();
      if (equal != null && sound != null) {
        pairs.add(new Pairs(equal.find(allOf.apply(sound), split.notSound), filter));
      }
      pairs.add(new Pairs(failing.find(safe, split.notSound), filter));
      pairs.add(new Pairs(all.find(safe, split.notFailing), filter));
      return pairs;
    };
  }

  /** The guards that read just this side come first, and spare the rows that they stop. */
  private Function<Batch, Split> splitter(Function<JoinKey, Expression> side, BatchLayout layout) {
    ExpressionCompiler compiler = build.compiler();
    List<Expression> own =
        terms.stream()
            .filter(term -> term.variables().stream().allMatch(layout::contains))
            .toList();
    Selector guards = compiler.selector(FailureAnalysis.lenient(Logical.and(own)), layout);
    List<Evaluator> values =
        keys.stream().map(key -> compiler.compile(side.apply(key), layout)).toList();
    return batch -> {
      boolean[] stopped = BuildSide.rejectedBy(guards, batch);
      int[] passed = RowNumbers.where(stopped, false, batch.size());
      Batch rows = batch.take(passed, passed.length);
      boolean[] fails = new boolean[passed.length];
      values.forEach(value -> markFailing(value, rows, 0, passed.length, fails));
      return new Split(stopped, passed, fails);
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
