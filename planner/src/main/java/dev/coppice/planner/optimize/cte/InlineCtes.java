package dev.coppice.planner.optimize.cte;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.PushFilters;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.PlanTrait;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each reader its own copy of a WITH query over large tables, where storing its rows saves
 * little: it only joins, and keeps most rows; or no two readers want the same rows. A copy can be
 * restricted by its reader's conditions and runtime filters.
 */
public record InlineCtes(Snapshot snapshot, Variables variables, PushFilters pusher) {
  private static final double MANY_ROWS = 100_000;
  private static final int MOST_READERS = 8;

  public Plan apply(Plan plan) {
    if (!(plan instanceof With with)) {
      return plan;
    }
    Plan body = apply(with.body());
    return with.mayBeInlined() && isWorthwhile(with, body)
        ? pusher.apply(inlined(body, with))
        : with.withInputs(List.of(with.definition(), body));
  }

  private boolean isWorthwhile(With with, Plan body) {
    Plan definition = with.definition();
    long scanned =
        definition.nodesOf(Scan.class).stream()
            .mapToLong(scan -> scan.tableIn(snapshot).rowCount())
            .max()
            .orElse(0);
    int readers = CteUsage.scansOf(with.id(), body).size();
    if (scanned < MANY_ROWS
        || readers > MOST_READERS
        || !body.nodesOf(Recursion.class).isEmpty()
        || definition.flatten().anyMatch(PlanTrait.NONDETERMINISTIC::holdsFor)) {
      return false;
    } else if (definition.flatten().noneMatch(InlineCtes::computes)
        && new Estimator(snapshot).of(definition).rows() >= scanned / 2.0) {
      return true;
    } else if (anyMatch(
        definition.nodesOf(Join.class), join -> !join.nodesOf(Plan.Grouping.class).isEmpty())) {
      // Each copy would make those groups again.
      return false;
    }
    // Each reader must hold the same columns to other values, and those tests must reach the scans.
    List<Map<Variable, Expression>> slices = new ArrayList<>();
    for (Expression wanted : PushFiltersIntoCtes.conditionsOn(with, body)) {
      Map<Variable, Expression> slice = new HashMap<>();
      for (Expression term : Logical.conjuncts(wanted)) {
        if (term instanceof Comparison test
            && test.operator() == Comparison.Operator.EQUAL
            && test.left() instanceof Variable column
            && test.right() instanceof Literal
            && lateFilters(pusher.push(definition, List.of(term))) <= lateFilters(definition)) {
          slice.put(column, test.right());
        }
      }
      slices.add(slice);
    }
    slices.forEach(one -> slices.forEach(other -> one.keySet().retainAll(other.keySet())));
    return Set.copyOf(slices).size() == readers;
  }

  /** Whether a node groups rows or calls a function, which each copy would do again. */
  private static boolean computes(Plan node) {
    return node instanceof Plan.Grouping
        || anyMatch(node.expressions(), each -> each.contains(Call.class::isInstance));
  }

  private static long lateFilters(Plan plan) {
    return plan.nodesOf(Filter.class).stream()
        .filter(each -> !(each.input() instanceof Scan))
        .count();
  }

  private Plan inlined(Plan node, With with) {
    if (!(node instanceof SharedScan reader && reader.id() == with.id())) {
      return Plans.mapInputs(node, input -> inlined(input, with));
    }
    Renaming copy = Renaming.toCopyOf(with.definition(), variables);
    List<Variable> columns = copy.of(mapList(reader.positions(), with.columns()::get));
    return new Project(copy.deep(with.definition()), reader.outputs(), List.copyOf(columns));
  }
}
