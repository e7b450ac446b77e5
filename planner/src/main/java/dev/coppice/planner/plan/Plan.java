package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A step of a query, and those below it. The binder makes a plain tree of these; the optimizer
 * orders its joins, drops its unused columns and restricts its scans.
 *
 * <p>Rows come in no particular order, except from a {@link Sort} and through the {@link Project},
 * {@link Filter}, {@link Limit} and {@link Generate} steps above it.
 */
public sealed interface Plan
    permits Scan,
        SystemScan,
        FileScan,
        Series,
        ValueRows,
        Filter,
        Project,
        Join,
        Aggregate,
        Sort,
        Limit,
        Union,
        Window,
        GroupingSets,
        With,
        SharedScan,
        Recursion,
        Generate {
  /** The columns of its rows, each once. */
  List<Variable> outputs();

  default List<Plan> inputs() {
    return List.of();
  }

  /** The same step over other inputs, given in the order of {@link #inputs}. */
  default Plan withInputs(List<Plan> inputs) {
    return this;
  }

  /** What the step itself evaluates. */
  default List<Expression> ownExpressions() {
    if (this instanceof Filter filter) {
      return List.of(filter.condition());
    } else if (this instanceof Project project) {
      return project.expressions();
    } else if (this instanceof Limit limit) {
      return limit.count() == null
          ? List.of(limit.offset())
          : List.of(limit.offset(), limit.count());
    } else if (this instanceof Series series) {
      return List.of(series.first(), series.last(), series.step());
    } else if (this instanceof SystemScan scan) {
      return scan.arguments();
    }
    List<Expression> all = new ArrayList<>();
    if (this instanceof Join join) {
      all.add(join.residual());
      join.keys().forEach(key -> Collections.addAll(all, key.left(), key.right()));
    } else if (this instanceof Scan scan) {
      for (Restriction restriction : scan.restrictions()) {
        if (restriction instanceof Restriction.ByCondition each) {
          all.add(each.condition());
        }
      }
    } else if (this instanceof ValueRows values) {
      values.rows().forEach(all::addAll);
    }
    return all;
  }

  /** This step and all those below it. */
  default Stream<Plan> flatten() {
    YieldPoint.pass();
    List<Plan> steps = new ArrayList<>();
    addSteps(this, steps);
    return steps.stream();
  }

  private static void addSteps(Plan plan, List<Plan> steps) {
    steps.add(plan);
    for (Plan input : plan.inputs()) {
      addSteps(input, steps);
    }
  }
}
