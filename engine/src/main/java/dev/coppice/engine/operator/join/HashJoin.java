package dev.coppice.engine.operator.join;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Join}, in two steps. The build side has been read, and its keys are offered
 * to the scans of the probe side; then the probe side, so narrowed, streams past it. A dimension is
 * thus read once, and serves the pruning, the bitmaps and the join.
 */
public final class HashJoin {
  static final String KEYS = "the keys of a join";

  private record Searches(
      PairSearch matches, @Nullable UnknownPairs unknowns, @Nullable PerfectHashJoin perfect) {}

  private final Join join;
  private final List<Variable> outputs;
  private final BuildSide build;
  private final BuildResources resources;
  private final List<Expression> residual;
  private final Map<Integer, RuntimeFilterValues> runtimeFilters = new HashMap<>();

  /** The rounds of a recursion probe again, mostly with the same working types. */
  private final Map<BatchLayout, Searches> searches = new HashMap<>();

  public HashJoin(
      Join join,
      List<Variable> outputs,
      BatchLayout buildLayout,
      Batch buildRows,
      ExpressionCompiler compiler,
      BuildResources resources) {
    this.join = join;
    this.outputs = outputs;
    this.resources = resources;
    build = new BuildSide(buildLayout, buildRows, compiler, resources.memory());
    residual = Logical.conjuncts(compiler.withoutPassedRechecks(join.residual()));
    for (JoinKey key : join.keys()) {
      if (key.runtimeFilter() != null) {
        runtimeFilters.put(key.runtimeFilter().id(), keysOf(key));
      }
    }
    for (Inequality each : join.inequalities()) {
      if (each.runtimeFilter() != null) {
        runtimeFilters.computeIfAbsent(each.runtimeFilter(), this::rangesOf);
      }
    }
  }

  private RuntimeFilterValues keysOf(JoinKey key) {
    try {
      return new RuntimeFilterKeys(
          build.valuesOf(key.right()), key.nullsMatch(), resources.memory());
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isLenient(key) || !FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      return RangeSet::all;
    }
  }

  private RuntimeFilterValues rangesOf(Integer runtimeFilter) {
    List<JoinBound> bounds = new ArrayList<>();
    for (Inequality each : join.inequalities()) {
      try {
        if (runtimeFilter.equals(each.runtimeFilter())) {
          bounds.add(new JoinBound(each, build.valuesOf(each.right())));
        }
      } catch (CoppiceException failure) {
        // An earlier term may guard the expression. Without the bound, more rows pass.
        if (!FailureAnalysis.isOfValue(failure)) {
          throw failure;
        }
      }
    }
    return new RuntimeFilterRanges(bounds, build.rows().size());
  }

  /** Makes the sets that the scans will ask for, which for many keys takes a while. */
  public HashJoin withKeySets() {
    for (JoinKey key : join.keys()) {
      if (key.runtimeFilter() != null) {
        requireNonNull(runtimeFilters.get(key.runtimeFilter().id())).asValuesOf(key.left().type());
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
      read.addAll(join.residual().variables());
    }
    return read;
  }

  /** Whether each probe row that passes the scans matches exactly once, and gains no column. */
  public boolean isFinishedByScan() {
    JoinKey key = onlyKey();
    if (key == null
        || key.runtimeFilter() == null
        || !key.runtimeFilter().isComplete()
        || !(runtimeFilters.get(key.runtimeFilter().id()) instanceof RuntimeFilterKeys filter)
        || outputs.stream().anyMatch(build.layout()::contains)
        || filter.exactSet(key.left().type()).isEmpty()) {
      return false;
    }
    return join.kind() == JoinKind.LEFT_SEMI
        || (join.kind() == JoinKind.INNER && filter.areKnownUnique(key.left().type()));
  }

  /** The key that is all of the join's condition, if there is one. */
  private @Nullable JoinKey onlyKey() {
    return join.keys().size() == 1 && PairSearch.beyond(join.keys(), residual).isEmpty()
        ? join.keys().get(0)
        : null;
  }

  public Pipeline probe(Pipeline probe) {
    return isFinishedByScan() ? probe.select(outputs) : probe(probe, OtherBuildRows.NONE);
  }

  Pipeline probe(Pipeline probe, OtherBuildRows others) {
    JoinKind kind = join.kind();
    int rowCount = build.rows().size();
    JoinOutput output = new JoinOutput(outputs, join.mark(), probe.layout(), build);
    if (rowCount == 0 && kind.discardsUnmatchedLeft() && !others.shareProbeRows()) {
      return new Pipeline(output.layout(), List.of());
    }
    Searches search = searches.computeIfAbsent(probe.layout(), this::searchesFor);
    BuildMatches matches =
        kind.padsLeft() || !kind.returnsLeft() ? new BuildMatches(rowCount, resources) : null;
    Pipeline joined =
        probe.expand(
            output.layout(),
            () ->
                new JoinProbe(
                    kind,
                    search.matches.forOneThread(),
                    search.unknowns == null ? null : search.unknowns.forOneThread(),
                    matches,
                    others,
                    output,
                    matches == null ? search.perfect : null));
    if (matches == null) {
      return joined;
    }
    boolean wanted = kind == JoinKind.RIGHT_SEMI;
    return joined.then(
        Stage.ofRows(
            rowCount,
            (first, count) ->
                output.buildRowsAlone(matches.rowsThatMatched(wanted, (int) first, count))));
  }

  private Searches searchesFor(BatchLayout probe) {
    JoinKey key = onlyKey();
    List<Variable> fetched = outputs.stream().filter(build.layout()::contains).toList();
    return new Searches(
        new PairSearch(join.keys(), residual, join.kind(), build, probe, resources),
        join.kind() == JoinKind.MARK_IN
            ? new UnknownPairs(join.keys(), residual, build, probe, resources)
            : null,
        key == null ? null : PerfectHashJoin.of(key, probe, build, fetched, resources.memory()));
  }
}
