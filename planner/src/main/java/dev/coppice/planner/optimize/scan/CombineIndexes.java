package dev.coppice.planner.optimize.scan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.optimize.cte.CteUsage;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves an OR across columns from a filter into its scan, if every column has an index. The scan
 * can then unite their bitmaps, or else test the columns itself.
 */
public record CombineIndexes(Snapshot snapshot, PlanOptions options) {

  public Plan apply(Plan plan) {
    if (!(plan instanceof Filter filter
        && filter.input() instanceof Scan scan
        && StarTransformation.allows(options, scan))) {
      return Plans.mapInputs(plan, this::apply);
    }
    List<Expression> combinations = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : Logical.conjuncts(filter.condition())) {
      if (conjunct instanceof Logical && isIndexed(conjunct, scan) && !mayFail(conjunct)) {
        combinations.add(byColumn(conjunct));
      } else {
        rest.add(conjunct);
      }
    }
    return Plans.filter(
        scan.withAccess(scan.access().withCombinations(List.copyOf(combinations))), rest);
  }

  private boolean isIndexed(Expression condition, Scan scan) {
    return condition instanceof Logical
        ? condition.operands().stream().allMatch(term -> isIndexed(term, scan))
        : ColumnConditions.columnOf(condition)
            .flatMap(column -> scan.tableIn(snapshot).indexOn(scan.positionOf(column)))
            .isPresent();
  }

  /** Every set is computed before a row is read, so in a = 0 OR b > 1 / :n nothing guards it. */
  private static boolean mayFail(Expression condition) {
    return FailureAnalysis.canFail(condition) || CteUsage.readsAnyValue(condition);
  }

  /** Gathers the terms of each column, so that the two ends of a range make one lookup. */
  private static Expression byColumn(Expression condition) {
    if (!(condition instanceof Logical logical) || condition.variables().size() == 1) {
      return condition;
    }
    Map<Object, List<Expression>> groups = new LinkedHashMap<>();
    for (Expression term : logical.operands()) {
      Object group = term.variables().size() == 1 ? term.variables() : term;
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(byColumn(term));
    }
    return logical.withOperands(
        groups.values().stream()
            .map(terms -> terms.size() == 1 ? terms.get(0) : logical.withOperands(terms))
            .toList());
  }
}
