package dev.coppice.planner.optimize.scan;

import com.google.common.collect.Lists;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes the columns that a top-N only passes on out of its scans, which give row ids instead. The
 * limit fetches them for the rows that it keeps, and the select list is computed after that.
 */
public record FetchLate(Variables variables, Estimator estimator) {
  /** Fewer rows are soon read whole. */
  private static final double LEAST_ROWS = 20_000;

  /** Fetching a row costs about as much as scanning so many. */
  private static final double SCANNED_PER_FETCHED = 64;

  /** The guess for a limit that is a bind variable. */
  private static final double USUAL_LIMIT = 100;

  public Plan apply(Plan given) {
    Plan plan = Plans.mapInputs(given, this::apply);
    if (!(plan instanceof Limit limit
        && limit.count() != null
        && limit.input() instanceof Sort sort)) {
      return plan;
    }
    Set<Variable> keys = new HashSet<>(Lists.transform(sort.keys(), Sort.Key::column));
    Map<Variable, Expression> afterwards = new LinkedHashMap<>();
    sort.outputs().forEach(column -> afterwards.put(column, column));
    Plan input = sort.input();
    if (input instanceof Project project) {
      Map<Variable, Expression> before = new LinkedHashMap<>();
      project
          .assignments()
          .forEach(
              (column, value) -> {
                if (keys.contains(column)) {
                  before.put(column, value);
                } else {
                  afterwards.put(column, value);
                  value.variables().forEach(each -> before.put(each, each));
                }
              });
      input = Project.of(project.input(), before);
    }
    double kept =
        limit.count() instanceof Literal literal && literal.value() instanceof Number count
            ? count.doubleValue()
            : USUAL_LIMIT;
    Deferral deferral = new Deferral(Math.max(LEAST_ROWS, SCANNED_PER_FETCHED * kept));
    Plan narrow = sort.withInputs(List.of(deferral.within(input, keys)));
    return deferral.fetches.isEmpty()
        ? plan
        : Project.of(
            new Limit(narrow, limit.offset(), limit.count(), List.copyOf(deferral.fetches)),
            afterwards);
  }

  private final class Deferral {
    private final double leastRows;
    private final List<Limit.Fetch> fetches = new ArrayList<>();

    Deferral(double leastRows) {
      this.leastRows = leastRows;
    }

    /** The plan with row ids in place of columns that are not used on the way to the limit. */
    Plan within(Plan plan, Set<Variable> usedAbove) {
      Set<Variable> used = new HashSet<>(usedAbove);
      int before = fetches.size();
      if (plan instanceof Scan scan) {
        return narrowed(scan, used);
      } else if (plan instanceof Project project) {
        Map<Variable, Expression> values = project.assignments();
        values.forEach(
            (column, value) -> used.addAll(value.equals(column) ? Set.of() : value.variables()));
        Plan input = within(project.input(), used);
        List<Variable> outputs = outputsAfter(project.outputs(), before);
        return new Project(
            input, outputs, outputs.stream().map(each -> values.getOrDefault(each, each)).toList());
      } else if (plan instanceof Filter || plan instanceof Join) {
        plan.expressions().forEach(each -> used.addAll(each.variables()));
        Plan next =
            Plans.mapInputs(
                plan,
                input ->
                    Collections.disjoint(input.outputs(), plan.outputs())
                        ? input
                        : within(input, used));
        return next instanceof Join join
            ? join.withOutputs(outputsAfter(join.outputs(), before))
            : next;
      }
      return plan;
    }

    /** What a step gives once the fetches from some number on have been taken out below it. */
    private List<Variable> outputsAfter(List<Variable> outputs, int firstFetch) {
      List<Variable> left = new ArrayList<>(outputs);
      for (Limit.Fetch fetch : fetches.subList(firstFetch, fetches.size())) {
        left.removeAll(fetch.scan().outputs());
        left.add(fetch.rowId());
      }
      return List.copyOf(left);
    }

    private Plan narrowed(Scan scan, Set<Variable> used) {
      Map<Variable, Integer> late = new LinkedHashMap<>();
      for (Variable column : scan.outputs()) {
        if (!used.contains(column) && scan.positionOf(column) != Scan.ROW_ID) {
          late.put(column, scan.positionOf(column));
        }
      }
      boolean isWiderThanId =
          late.size() > 1 || late.keySet().stream().anyMatch(each -> each.type().isText());
      if (!isWiderThanId || estimator.of(scan).rows() < leastRows) {
        return scan;
      }
      Variable rowId = variables.create("ROWID", DataType.BIGINT);
      fetches.add(new Limit.Fetch(Scan.full(scan.source(), late), rowId));
      Map<Variable, Integer> positions = new LinkedHashMap<>(scan.positions());
      late.keySet().forEach(positions::remove);
      scan.restrictions()
          .forEach(each -> positions.put(each.column(), scan.positionOf(each.column())));
      Logical.and(scan.combinations())
          .variables()
          .forEach(each -> positions.put(each, scan.positionOf(each)));
      positions.put(rowId, Scan.ROW_ID);
      return new Scan(
          scan.source(),
          outputsAfter(scan.outputs(), fetches.size() - 1),
          positions,
          scan.access());
    }
  }
}
