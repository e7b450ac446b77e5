package dev.coppice.engine.operator.join;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Join}, in two steps. The build side has been read, and its keys are offered
 * to the scans of the probe side; then the probe side, so narrowed, streams past it. A dimension is
 * thus read once, and serves the pruning, the bitmaps and the join.
 */
public final class HashJoin {
  private final Join join;
  private final List<Variable> outputs;
  private final ExpressionCompiler compiler;
  private final MemoryAccount memory;
  private final BatchLayout buildLayout;
  private final Batch buildRows;
  private final List<JoinKey> keys;

  /** What is left to test of a pair whose keys were computed, and are equal. */
  private final Expression residual;

  private final List<Vector> buildKeys = new ArrayList<>();
  private final List<JoinBound> bounds = new ArrayList<>();
  private final Map<Integer, RuntimeFilterValues> runtimeFilters = new HashMap<>();

  public HashJoin(
      Join join,
      List<Variable> outputs,
      BatchLayout buildLayout,
      Batch buildRows,
      ExpressionCompiler compiler,
      MemoryAccount memory) {
    this.join = join;
    this.outputs = outputs;
    this.compiler = compiler;
    this.memory = memory;
    this.buildLayout = buildLayout;
    this.buildRows = buildRows;
    this.keys = hashedKeys(join);
    List<Expression> conditions = new ArrayList<>();
    for (JoinKey key : join.keys()) {
      if (!keys.contains(key)) {
        conditions.add(new Comparison(Comparison.Operator.EQUAL, key.left(), key.right()));
      }
    }
    keys.forEach(this::addKey);
    for (Expression term : Logical.conjuncts(compiler.withoutPassedRechecks(join.residual()))) {
      if (!rechecksKey(term)) {
        conditions.add(term);
      }
    }
    residual = Logical.and(conditions);
    join.inequalities().forEach(this::addBound);
    for (Inequality each : join.inequalities()) {
      if (each.runtimeFilter() != null) {
        runtimeFilters.computeIfAbsent(each.runtimeFilter(), this::rangesOf);
      }
    }
  }

  /**
   * A hash lookup cannot tell false from unknown. For one key the NULLs on either side tell it;
   * otherwise the equalities that can be unknown have to be evaluated pair by pair.
   */
  static List<JoinKey> hashedKeys(Join join) {
    boolean byPairs =
        join.kind() == JoinKind.MARK_IN
            && !(join.keys().size() == 1 && join.residual().equals(Literal.TRUE));
    return byPairs ? join.keys().stream().filter(JoinKey::nullsMatch).toList() : join.keys();
  }

  private void addKey(JoinKey key) {
    RuntimeFilterValues filter = RangeSet::all;
    try {
      Vector values = compiler.evaluate(key.right(), buildLayout, buildRows);
      buildKeys.add(values);
      filter = new RuntimeFilterKeys(values, key.nullsMatch());
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isLenient(key) || !FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
    }
    if (key.runtimeFilter() != null) {
      runtimeFilters.put(key.runtimeFilter().id(), filter);
    }
  }

  private boolean hasAllKeys() {
    return buildKeys.size() == keys.size();
  }

  private boolean rechecksKey(Expression term) {
    return term instanceof Recheck recheck
        && recheck.condition() instanceof Comparison test
        && keys.stream()
            .map(JoinKey::asComparison)
            .anyMatch(key -> key.equals(test) || key.equals(test.mirrored()));
  }

  private void addBound(Inequality inequality) {
    try {
      bounds.add(
          new JoinBound(inequality, compiler.evaluate(inequality.right(), buildLayout, buildRows)));
    } catch (CoppiceException leftToTheResidual) {
      // An earlier term may guard the expression. Without the bound there are only more pairs.
    }
  }

  private RuntimeFilterValues rangesOf(Integer runtimeFilter) {
    return new RuntimeFilterRanges(
        bounds.stream()
            .filter(each -> runtimeFilter.equals(each.inequality().runtimeFilter()))
            .toList(),
        buildRows.size());
  }

  /** Makes the sets that the scans will ask for, which for many keys takes a while. */
  public HashJoin withKeySets() {
    for (JoinKey key : keys) {
      if (key.runtimeFilter() != null) {
        requireNonNull(runtimeFilters.get(key.runtimeFilter().id())).asValuesOf(key.left().type());
        // About a bit for each number that they span, or a list of them.
        memory.reserveFor("the keys of a join").resize(8L * buildRows.size());
      }
    }
    return this;
  }

  /** The keys for the probe side's scans, by the id of their runtime filter. */
  public Map<Integer, RuntimeFilterValues> runtimeFilters() {
    return runtimeFilters;
  }

  /** The columns that the probe side must give, among others. */
  public Set<Variable> columnsRead() {
    Set<Variable> read = new HashSet<>(outputs);
    if (!isFinishedByScan()) {
      join.keys().forEach(key -> read.addAll(key.left().variables()));
      join.inequalities().forEach(each -> read.addAll(each.left().variables()));
      read.addAll(join.residual().variables());
    }
    return read;
  }

  /** Whether each probe row that passes the scans matches exactly once, and gains no column. */
  public boolean isFinishedByScan() {
    JoinKey.RuntimeFilter runtimeFilter = keys.size() == 1 ? keys.get(0).runtimeFilter() : null;
    if (runtimeFilter == null
        || !runtimeFilter.isComplete()
        || !hasAllKeys()
        || !residual.equals(Literal.TRUE)
        || outputs.stream().anyMatch(buildLayout::contains)) {
      return false;
    }
    return join.kind() == JoinKind.LEFT_SEMI
        || (join.kind() == JoinKind.INNER
            && runtimeFilters.get(runtimeFilter.id()) instanceof RuntimeFilterKeys filter
            && filter.areKnownUnique(keys.get(0).left().type()));
  }

  public Pipeline probe(Pipeline probe) {
    return isFinishedByScan() ? probe.select(outputs) : probe(probe, OtherBuildRows.NONE);
  }

  Pipeline probe(Pipeline probe, OtherBuildRows others) {
    JoinOutput output =
        new JoinOutput(outputs, join.mark(), probe.layout(), buildLayout, buildRows);
    if (buildRows.size() == 0 && join.kind().discardsUnmatchedLeft() && !others.shareProbeRows()) {
      return new Pipeline(output.layout(), List.of());
    }
    Probers probers = new Probers(probe.layout(), others, output);
    BuildMatches matches = probers.matches;
    Pipeline joined = probe.expand(output.layout(), probers::forOneThread);
    return switch (join.kind()) {
      case RIGHT, FULL, RIGHT_ANTI -> joined.then(buildRowsThatMatched(false, matches, output));
      case RIGHT_SEMI -> joined.then(buildRowsThatMatched(true, matches, output));
      case INNER, LEFT, LEFT_SEMI, LEFT_ANTI, MARK_EXISTS, MARK_IN -> joined;
    };
  }

  /** The hash tables of one probe side, and the means for each thread to look rows up in them. */
  private final class Probers {
    private final BatchLayout probe;
    private final OtherBuildRows others;
    private final JoinOutput output;
    private final @Nullable JoinTable table;
    private final Supplier<LenientKeys> lenient;
    private final Supplier<Candidates.Pruner> pruners;
    private final BuildMatches matches;

    Probers(BatchLayout probe, OtherBuildRows others, JoinOutput output) {
      this.probe = probe;
      this.others = others;
      this.output = output;
      lenient =
          Suppliers.memoize(
              () -> new LenientKeys(join, buildLayout, buildRows, probe, compiler, memory));
      pruners = pruners(probe);
      JoinKeys hashed = new JoinKeys(keys, probe, buildLayout, compiler);
      table =
          hasAllKeys()
              ? new JoinTable(hashed, hashed.widen(buildRows.size(), buildKeys::get), memory)
              : null;
      matches =
          table == null
              ? new BuildMatches(lenient.get().bySafeKeys(), true)
              : new BuildMatches(table, !residual.equals(Literal.TRUE));
    }

    Function<Batch, BatchStream> forOneThread() {
      if (table == null) {
        return lenientProber();
      }
      JoinProbe usual =
          prober(table, pruners.get(), residual.equals(Literal.TRUE) ? null : filterBy(residual));
      if (keys.stream().noneMatch(FailureAnalysis::isLenient)) {
        return usual;
      }
      Supplier<JoinProbe> afterFailure = Suppliers.memoize(this::lenientProber);
      return batch -> {
        try {
          return usual.apply(batch);
        } catch (CoppiceException failure) {
          if (!FailureAnalysis.isOfValue(failure)) {
            throw failure;
          }
          return afterFailure.get().apply(batch);
        }
      };
    }

    private JoinProbe lenientProber() {
      return prober(lenient.get().bySafeKeys(), lenient.get().pruner(), filterBy(join.residual()));
    }

    private PairFilter filterBy(Expression condition) {
      return new PairFilter(condition, probe, buildLayout, buildRows, compiler);
    }

    private JoinProbe prober(
        JoinTable rows, Candidates.Pruner pruner, @Nullable PairFilter filter) {
      return new JoinProbe(join.kind(), rows, pruner, filter, matches, others, output);
    }
  }

  /** Spares the residual the pairs that the hash table cannot rule out. */
  private Supplier<Candidates.Pruner> pruners(BatchLayout probe) {
    if (keys.size() < join.keys().size()) {
      JoinKeys all = new JoinKeys(join.keys(), probe, buildLayout, compiler);
      return new NullAwareKeys(all, buildRows, memory)::pruner;
    }
    List<JoinBound> searched =
        bounds.stream().filter(each -> join.searchedBounds().contains(each.inequality())).toList();
    return searched.isEmpty()
        ? () -> Candidates.Pruner.NONE
        : new InequalityIndex(searched, probe, compiler)::pruner;
  }

  private Stage buildRowsThatMatched(boolean wanted, BuildMatches matches, JoinOutput output) {
    return Stage.ofRows(
        buildRows.size(),
        (first, count) -> {
          IntStream rows = IntStream.range((int) first, (int) first + count);
          return output.buildRowsAlone(
              rows.filter(row -> matches.matched(row) == wanted).toArray());
        });
  }
}
