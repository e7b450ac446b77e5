package dev.coppice.engine.operator.join;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Finds the pairs that may satisfy a condition, without trying them all. It hashes the build rows
 * by the keys. If many share a key, it also searches them by the inequalities, or looks up each
 * option of an OR by itself. Where a key or a bound fails, {@link LenientKeys} takes over.
 */
final class PairSearch {
  /** Up to so many rows of a key are tested sooner than they are hashed again for each option. */
  private static final int FEW_ROWS = BatchSizes.orTiny(32, 1);

  private final List<JoinKey> keys;
  private final List<Expression> terms;
  private final JoinKind kind;
  private final BuildSide build;
  private final BatchLayout probe;

  /** None if a key or a bound has failed on the build side. */
  private final List<LookupIndex> indexes;

  private final Supplier<LenientKeys> lenient;

  PairSearch(
      List<JoinKey> keys,
      List<Expression> terms,
      JoinKind kind,
      BuildSide build,
      BatchLayout probe,
      BuildResources resources) {
    this.keys = keys;
    this.terms = terms;
    this.kind = kind;
    this.build = build;
    this.probe = probe;
    lenient =
        Suppliers.memoize(
            () -> new LenientKeys(keys, terms, build, probe, resources.onOneThread()));
    indexes = indexesOrNone(resources);
  }

  /** The terms that are left to test once the keys have been computed, and are equal. */
  static List<Expression> beyond(List<JoinKey> keys, List<Expression> terms) {
    return terms.stream().filter(term -> !rechecksKey(term, keys)).toList();
  }

  private static boolean rechecksKey(Expression term, List<JoinKey> keys) {
    return term instanceof Recheck recheck
        && recheck.condition() instanceof Comparison test
        && keys.stream()
            .map(JoinKey::asComparison)
            .anyMatch(key -> key.equals(test) || key.equals(test.mirrored()));
  }

  private List<LookupIndex> indexesOrNone(BuildResources resources) {
    try {
      return indexes(resources).stream().map(index -> index.withBounds(resources)).toList();
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      return List.of();
    }
  }

  private List<LookupIndex> indexes(BuildResources resources) {
    List<Expression> open = beyond(keys, terms);
    Predicate<Variable> isBuilt = build.layout()::contains;
    JoinLookup whole = JoinLookup.of(open, isBuilt);
    List<JoinLookup> alternatives =
        whole.rest().isEmpty()
            ? List.of(whole)
            : JoinLookup.alternatives(open, isBuilt, !keys.isEmpty(), kind.returnsPairs());
    if (alternatives.size() == 1) {
      return List.of(indexOf(whole, resources));
    }
    if (!keys.isEmpty() || !whole.keys().isEmpty()) {
      MemoryAccount trial = resources.memory().part();
      LookupIndex byKeys = indexOf(whole, new BuildResources(trial, resources.runner()));
      if (byKeys.mostRowsOfAKey() <= FEW_ROWS) {
        return List.of(byKeys);
      }
      trial.close();
    }
    return alternatives.stream().map(lookup -> indexOf(lookup, resources)).toList();
  }

  private LookupIndex indexOf(JoinLookup lookup, BuildResources resources) {
    boolean wantsAll = kind.returnsRight();
    return new LookupIndex(keys, lookup, build, probe, wantsAll, resources);
  }

  Pairs.Finder forOneThread() {
    if (indexes.isEmpty()) {
      return lenient.get().forOneThread();
    }
    List<Function<Batch, Pairs>> searchers = indexes.stream().map(LookupIndex::searcher).toList();
    Supplier<Pairs.Finder> afterFailure = Suppliers.memoize(() -> lenient.get().forOneThread());
    return batch -> {
      try {
        List<Pairs> pairs = new ArrayList<>(searchers.size());
        for (Function<Batch, Pairs> searcher : searchers) {
          pairs.add(searcher.apply(batch));
        }
        return pairs;
      } catch (CoppiceException failure) {
        if (!FailureAnalysis.isOfValue(failure)) {
          throw failure;
        }
        return afterFailure.get().find(batch);
      }
    };
  }
}
