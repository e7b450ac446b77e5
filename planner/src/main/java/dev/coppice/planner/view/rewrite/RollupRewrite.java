package dev.coppice.planner.view.rewrite;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.optimize.aggregate.GroupingNode;
import dev.coppice.planner.optimize.aggregate.Measure;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.prune.PartitionSelector;
import dev.coppice.planner.view.definition.ColumnLabels;
import dev.coppice.planner.view.definition.JoinBlock;
import dev.coppice.planner.view.definition.PartialGroups;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.table.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A query's aggregate, answered from the stored groups of one rollup. */
final class RollupRewrite {
  private final GroupingNode grouped;
  private final JoinBlock block;
  private final List<Variable> carried;
  private final List<Measure> measures;
  private final ViewMatcher.Proof proof;
  private final RewriteContext bench;

  /** The block has the rows of the aggregate's input. */
  RollupRewrite(
      ViewDefinition view,
      GroupingNode grouped,
      JoinBlock block,
      boolean isNamed,
      RewriteContext bench)
      throws RewriteRefusal {
    this.grouped = grouped;
    this.block = block;
    this.bench = bench;
    Set<Variable> columns = new LinkedHashSet<>(grouped.keys());
    Set<Measure> parts = new LinkedHashSet<>();
    for (AggregateCall call : grouped.calls()) {
      if (Measure.needsValues(call)) {
        call.variables().forEach(columns::add);
      } else if (Measure.partsOf(call, block::valueOf).isEmpty()) {
        throw new RewriteRefusal("cannot give %s, which needs single rows", call.function());
      } else {
        parts.addAll(Measure.partsOf(call, block::valueOf));
      }
    }
    carried = List.copyOf(columns);
    measures = List.copyOf(parts);
    proof = firstProof(view, isNamed);
    if (!isAlone() && !grouped.input().flatten().allMatch(RollupRewrite::canRunTwice)) {
      throw new RewriteRefusal(
          "serves only some partitions, and the query has a part that must run once");
    }
  }

  private ViewMatcher.Proof firstProof(ViewDefinition view, boolean isNamed) throws RewriteRefusal {
    RewriteRefusal first = null;
    for (TableMapping pairing : TableMapping.candidates(requireNonNull(view.rollup()), block)) {
      try {
        ViewMatcher.Proof found =
            new ViewMatcher(view, block, pairing, bench).prove(carried, measures, isNamed);
        requireUseful(found.viewSplit());
        return found;
      } catch (RewriteRefusal reason) {
        first = first == null ? reason : first;
      }
    }
    throw first == null
        ? new RewriteRefusal("cannot be the optional side of an outer join")
        : first;
  }

  private void requireUseful(ViewSplit viewSplit) throws RewriteRefusal {
    ViewFreshness viewFreshness = bench.snapshot().viewFreshnessOf(viewSplit.view());
    if (viewSplit.side() == ViewSplit.Side.VIEW_ALONE) {
      return;
    } else if (viewFreshness.current(false).isEmpty()) {
      throw new RewriteRefusal(
          viewFreshness.view().refreshed() == null ? "has not been built" : "is stale");
    } else if (viewFreshness.current(viewSplit.onlyLossless()).isEmpty()) {
      throw new RewriteRefusal(
          "has joins or conditions that the query lacks, and they drop or repeat rows");
    } else if (PartitionSelector.expected(viewSplit, bench.snapshot()).isEmpty()) {
      throw new RewriteRefusal(
          "does not group by the partition key, and has no current partition that the query takes whole");
    }
  }

  /** A row limit or a random number could give the two sides different rows. */
  private static boolean canRunTwice(Plan step) {
    return !(step instanceof Limit
        || step instanceof Generate
        || step instanceof Window
        || step instanceof With
        || step instanceof Recursion);
  }

  private boolean isAlone() {
    return proof.viewSplit().side() == ViewSplit.Side.VIEW_ALONE;
  }

  ViewSplit viewSplit() {
    return proof.viewSplit();
  }

  /** How many rows it reads, of the view and of the fact table, before any pruning. */
  long rowsRead() {
    ViewFreshness viewFreshness = bench.snapshot().viewFreshnessOf(viewSplit().view());
    return rowsOf(viewFreshness.rows().partitions(), viewSplit())
        + rowsOf(viewFreshness.leaves(), viewSplit().on(ViewSplit.Side.FACT));
  }

  private long rowsOf(List<Partition> leaves, ViewSplit side) {
    return PartitionSelector.expected(side, bench.snapshot()).stream()
        .mapToLong(at -> leaves.get(at).rowCount())
        .sum();
  }

  /** A plan with the aggregate's own columns. */
  Plan toPlan() {
    List<Variable> partials =
        measures.stream()
            .map(
                each ->
                    bench.variables().create(ColumnLabels.of(each), each.type(bench.functions())))
            .toList();
    List<Variable> columns = Plans.concat(carried, partials);
    PartialGroups stored = fromView();
    Plan rows =
        isAlone()
            ? new Project(stored.plan(), columns, List.copyOf(stored.columns()))
            : united(stored, fromTable(), columns);

    AggregateCalls calls = new AggregateCalls(bench.variables(), bench.functions());
    Map<Variable, Expression> results = new HashMap<>();
    for (AggregateCall call : grouped.calls()) {
      if (Measure.needsValues(call)) {
        results.put(call.output(), calls.add(call));
      } else {
        List<Variable> parts = new ArrayList<>();
        for (Measure part : Measure.partsOf(call, block::valueOf)) {
          parts.add(
              calls.add(part.combiner(), List.of(partials.get(measures.indexOf(part))), null));
        }
        results.put(call.output(), Measure.resultOf(call, parts));
      }
    }
    return grouped.with(rows, calls.list(), results);
  }

  private static Plan united(PartialGroups one, PartialGroups other, List<Variable> columns) {
    return new Union(
        List.of(one.plan(), other.plan()), List.of(one.columns(), other.columns()), columns);
  }

  /** Both sides are copies, so that the query's own variables are defined once, above them. */
  private PartialGroups fromView() {
    Renaming copy = bench.newCopy();
    List<Variable> columns =
        proof.values().stream()
            .map(value -> bench.variables().create(ColumnLabels.of(value), value.type()))
            .toList();
    return new PartialGroups(
        new Project(
            copy.deep(proof.rest().toPlan()),
            columns,
            proof.values().stream().map(copy::of).toList()),
        columns);
  }

  /** The query's own joins, over the leaves that the view does not serve. */
  private PartialGroups fromTable() {
    Renaming copy = bench.newCopy();
    return PartialGroups.of(
        copy.deep(divided(block.toPlan())),
        carried.stream().map(block::valueOf).map(copy::of).toList(),
        measures.stream().map(each -> each.over(copy.of(each.argument()))).toList(),
        bench.variables(),
        bench.functions());
  }

  private Plan divided(Plan step) {
    return step.equals(proof.fact())
        ? proof.fact().within(viewSplit().on(ViewSplit.Side.FACT))
        : Plans.mapInputs(step, this::divided);
  }
}
