package dev.coppice.planner.optimize.cte;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.DeriveImpliedPredicates;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.optimize.predicate.InferTransitivePredicates;
import dev.coppice.planner.optimize.predicate.PushFilters;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.prune.ColumnConditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes only the rows of a shared subquery that some reader wants: those that satisfy the OR of
 * the readers' conditions. Each reader still tests its own.
 */
public record PushFiltersIntoCtes(PushFilters pusher, FoldConstants folder) {

  public Plan apply(Plan plan) {
    if (!(plan instanceof With with)) {
      return plan;
    }
    // The definitions in the body come first, as they may be among this one's readers.
    Plan body = apply(with.body());
    List<Expression> wanted = conditionsOn(with, body);
    Plan definition = with.definition();
    if (wanted.size() == CteUsage.scansOf(with.id(), body).size()
        && !CteUsage.isReadAsValue(with.id(), body)) {
      Expression any =
          DeriveImpliedPredicates.withImplied(
              FailureAnalysis.lenient(folder.fold(Logical.or(wanted))), definition);
      definition =
          new InferTransitivePredicates(pusher)
              .apply(pusher.push(definition, Logical.conjuncts(any)));
    }
    return with.withInputs(List.of(definition, body));
  }

  /** What the readers that have a filter want, in terms of the definition's columns. */
  static List<Expression> conditionsOn(With with, Plan body) {
    List<Expression> wanted = new ArrayList<>();
    for (Filter filter : body.nodesOf(Filter.class)) {
      if (filter.input() instanceof SharedScan reader && reader.id() == with.id()) {
        wanted.add(restated(filter.condition(), reader, with));
      }
    }
    return wanted;
  }

  /** What is worth testing in the definition, where later subqueries have no value yet. */
  private static Expression restated(Expression condition, SharedScan reader, With with) {
    Map<Variable, Variable> columns = new HashMap<>();
    for (int at = 0; at < reader.outputs().size(); at++) {
      columns.put(reader.outputs().get(at), with.columns().get(reader.positions().get(at)));
    }
    List<Expression> useful =
        Logical.conjuncts(condition).stream()
            .map(Lenient::conditionOf)
            .filter(
                each ->
                    !FailureAnalysis.canFail(each) || ColumnConditions.columnOf(each).isPresent())
            .filter(each -> !CteUsage.readsAnyValue(each))
            .toList();
    return Expressions.substitute(Logical.and(useful), columns);
  }
}
