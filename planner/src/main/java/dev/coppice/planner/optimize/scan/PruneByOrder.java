package dev.coppice.planner.optimize.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.scan.ScanOrder;
import dev.coppice.planner.prune.MonotonicFunctions;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Lets a top-N, a MIN or a MAX restrict the scans that stream into it: once it has a result, worse
 * rows are of no use. That holds down through every step that makes each of its rows from one row
 * of the scan, whatever other rows there are.
 */
public record PruneByOrder(FunctionLibrary functions) {
  public Plan apply(Plan plan) {
    return apply(plan, false);
  }

  private Plan apply(Plan given, boolean isLimited) {
    boolean limitsInput =
        given instanceof Limit limit
            ? limit.count() != null
            : isLimited && (given instanceof Project || given instanceof Generate);
    Plan plan = Plans.mapInputs(given, input -> apply(input, limitsInput));
    List<ScanOrder> orders = new ArrayList<>();
    if (isLimited && plan instanceof Sort sort && !sort.keys().isEmpty()) {
      Sort.Key key = sort.keys().get(0);
      orders.add(new ScanOrder(key.column(), key.column(), key.column(), key.descending()));
    } else if (plan instanceof Aggregate aggregate && aggregate.findsOnlyExtremes()) {
      for (AggregateCall call : aggregate.calls()) {
        Variable column = call.arguments().get(0);
        orders.add(
            new ScanOrder(call.output(), column, column, call.function() == StandardFunction.MAX));
      }
    }
    return orders.isEmpty() ? plan : Plans.mapInputs(plan, input -> push(orders, input));
  }

  /** A scan gets all the orders or none, since any of them may want any row. */
  private Plan push(List<ScanOrder> orders, Plan plan) {
    if (plan instanceof Scan scan) {
      boolean prunes =
          scan.access().prunes()
              && orders.stream().noneMatch(each -> scan.positionOf(each.column()) == Scan.ROW_ID);
      return prunes ? scan.withAccess(scan.access().withOrders(orders)) : scan;
    } else if (plan instanceof FileScan scan) {
      return scan.prunes() ? scan.withOrders(orders) : scan;
    } else if (plan instanceof Filter filter) {
      return filter.withInputs(List.of(push(orders, filter.input())));
    } else if (plan instanceof Project project) {
      return project.withInputs(List.of(pushAs(project.assignments(), orders, project.input())));
    } else if (plan instanceof Union union) {
      List<Plan> inputs = new ArrayList<>();
      for (Plan input : union.inputs()) {
        inputs.add(pushAs(union.assignmentsFrom(inputs.size()), orders, input));
      }
      return union.withInputs(List.copyOf(inputs));
    } else if (plan instanceof Join join
        && !join.kind().padsLeft()
        && orders.stream().allMatch(each -> join.left().outputs().contains(each.column()))) {
      return join.withInputs(List.of(push(orders, join.left()), join.right()));
    }
    return plan;
  }

  /** Pushes orders into a plan in which their columns are something else. */
  private Plan pushAs(Map<Variable, Expression> sources, List<ScanOrder> orders, Plan plan) {
    List<ScanOrder> below = new ArrayList<>();
    for (ScanOrder order : orders) {
      Expression source = requireNonNull(sources.get(order.column()));
      DataType type = order.column().type();
      // A comparison is blind to an exact widening, but a function's type and rounding are not.
      boolean isExact =
          source.type().equals(type)
              || (order.value() instanceof Variable
                  && RuntimeFilterRoute.comparesExactly(source.type(), type));
      Expression value = order.value().rewrite(node -> node instanceof Variable ? source : node);
      Optional<Variable> column = new MonotonicFunctions(functions).columnOf(value);
      if (!isExact || column.isEmpty()) {
        return plan;
      }
      below.add(
          new ScanOrder(
              order.wanted(), column.get(), value, order.descending() != reverses(source)));
    }
    return push(List.copyOf(below), plan);
  }

  private boolean reverses(Expression value) {
    List<Expression> operands = value.operands();
    for (int at = 0; at < operands.size(); at++) {
      if (!operands.get(at).isConstant()) {
        return reverses(operands.get(at))
            != (functions.monotonicity(value, at) == FunctionLibrary.Monotonicity.NEVER_RISES);
      }
    }
    return false;
  }
}
