package dev.coppice.planner.view.rewrite;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.prune.CandidatePartitions;
import dev.coppice.planner.view.definition.ColumnLabels;
import dev.coppice.planner.view.definition.JoinBlock;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.table.Partition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites a query's aggregate to read one rollup, and the fact table for the partitions that the
 * rollup cannot serve.
 */
final class RollupRewrite {
  private final Plan.Grouping grouped;
  private final JoinBlock block;
  private final List<Variable> carried;
  private final List<PartialAggregate> measures;
  private final ViewMatcher.Match match;
  private final RewriteContext context;

  /** The block has the rows of the aggregate's input. */
  RollupRewrite(
      ViewDefinition view,
      Plan.Grouping grouped,
      JoinBlock block,
      boolean isNamed,
      RewriteContext context)
      throws RewriteRefusal {
    this.grouped = grouped;
    this.block = block;
    this.context = context;
    Set<Variable> columns = new LinkedHashSet<>(grouped.keys());
    Set<PartialAggregate> parts = new LinkedHashSet<>();
    for (AggregateCall call : grouped.calls()) {
      if (PartialAggregate.needsValues(call)) {
        call.variables().forEach(columns::add);
      } else if (PartialAggregate.partsOf(call, block::valueOf).isEmpty()) {
        throw new RewriteRefusal("cannot give %s, which needs single rows", call.function());
      } else {
        parts.addAll(PartialAggregate.partsOf(call, block::valueOf));
      }
    }
    carried = List.copyOf(columns);
    measures = List.copyOf(parts);
    match = firstMatch(view, isNamed);
    if (!isAlone() && !grouped.input().flatten().allMatch(RollupRewrite::canRunTwice)) {
      throw new RewriteRefusal(
          "serves only some partitions, and the query has a part that must run once");
    }
  }

  private ViewMatcher.Match firstMatch(ViewDefinition view, boolean isNamed) throws RewriteRefusal {
    RewriteRefusal first = null;
    for (TableMapping mapping : TableMapping.candidates(requireNonNull(view.rollup()), block)) {
      try {
        ViewMatcher.Match found =
            new ViewMatcher(view, block, mapping, context).match(carried, measures, isNamed);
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
    ViewFreshness freshness = context.snapshot().viewFreshnessOf(viewSplit.view());
    if (viewSplit.side() == ViewSplit.Side.VIEW_ALONE) {
      return;
    } else if (freshness.current(false).isEmpty()) {
      throw RewriteRefusal.notFresh(freshness);
    } else if (freshness.current(viewSplit.needsLossless()).isEmpty()) {
      throw new RewriteRefusal(
          "has joins or conditions that the query lacks, and they drop or repeat rows");
    } else if (CandidatePartitions.expected(viewSplit, context.snapshot()).isEmpty()) {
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
    return match.viewSplit().side() == ViewSplit.Side.VIEW_ALONE;
  }

  ViewSplit viewSplit() {
    return match.viewSplit();
  }

  /** How many rows it reads, of the view and of the fact table, before any pruning. */
  long rowsRead() {
    ViewFreshness freshness = context.snapshot().viewFreshnessOf(viewSplit().view());
    return rowsOf(freshness.rows().partitions(), viewSplit())
        + rowsOf(freshness.leaves(), viewSplit().on(ViewSplit.Side.FACT));
  }

  private long rowsOf(List<Partition> leaves, ViewSplit side) {
    return CandidatePartitions.expected(side, context.snapshot()).stream()
        .mapToLong(at -> leaves.get(at).rowCount())
        .sum();
  }

  /** A plan with the aggregate's own columns. */
  Plan toPlan() {
    Variables variables = context.variables();
    List<Variable> partials =
        measures.stream()
            .map(each -> variables.create(ColumnLabels.of(each), each.type(context.functions())))
            .toList();
    List<Variable> columns = Plans.concat(carried, partials);
    BoundRelation stored = fromView();
    Plan rows =
        isAlone()
            ? new Project(stored.plan(), columns, List.copyOf(stored.fields()))
            : BoundRelation.union(List.of(stored, fromTable()), columns);

    AggregateCalls calls = context.newCalls();
    Map<Variable, Expression> results = new HashMap<>();
    for (AggregateCall call : grouped.calls()) {
      if (PartialAggregate.needsValues(call)) {
        results.put(call.output(), calls.add(call));
      } else {
        List<Variable> parts = new ArrayList<>();
        for (PartialAggregate part : PartialAggregate.partsOf(call, block::valueOf)) {
          parts.add(
              calls.add(part.combiner(), List.of(partials.get(measures.indexOf(part))), null));
        }
        results.put(call.output(), PartialAggregate.resultOf(call, parts));
      }
    }
    return Plans.project(grouped.with(rows, calls.list()), grouped.outputs(), results);
  }

  /** Both sides are copies, so that the query's own variables are defined once, above them. */
  private BoundRelation fromView() {
    Renaming copy = context.newCopy();
    List<Variable> columns = match.values().stream().map(context::variableFor).toList();
    Plan rows = copy.deep(match.rest().toPlan());
    List<Expression> values = match.values().stream().map(copy::of).toList();
    return new BoundRelation(new Project(rows, columns, values), columns);
  }

  /** The query's own joins, over the leaves that the view does not serve. */
  private BoundRelation fromTable() {
    Renaming copy = context.newCopy();
    Scan unserved = match.fact().within(viewSplit().on(ViewSplit.Side.FACT));
    return context.group(
        copy.deep(Plans.replace(block.toPlan(), match.fact(), unserved)),
        carried.stream().map(block::valueOf).map(copy::of).toList(),
        measures.stream().map(each -> each.over(copy.of(each.argument()))).toList());
  }
}
