package dev.coppice.planner.optimize.window;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a window which ranks the filter above it keeps, and stacks the windows of a query so that
 * each can go on with the partitions of the one below.
 */
public final class ArrangeWindows {
  private static final Set<ResolvedFunction> RANKS =
      Set.of(AnalyticFunction.ROW_NUMBER, AnalyticFunction.RANK, AnalyticFunction.DENSE_RANK);

  /** PARTITION BY a comes just before PARTITION BY a, b. */
  private static final Comparator<Window> BY_KEYS =
      Comparator.comparing(
              (Window window) ->
                  window.partitionBy().stream().mapToInt(Variable::id).sorted().toArray(),
              Arrays::compare)
          .thenComparing(Window::onlyTotalsPartitions);

  private ArrangeWindows() {}

  public static Plan apply(Plan plan) {
    if (plan instanceof Filter filter && filter.input() instanceof Window window) {
      return new Filter(arranged(window, filter.condition()), filter.condition());
    }
    return plan instanceof Window window
        ? arranged(window, Literal.TRUE)
        : Plans.mapInputs(plan, ArrangeWindows::apply);
  }

  private static Plan arranged(Window top, Expression condition) {
    List<Window> stack = new ArrayList<>();
    Set<Variable> read = new HashSet<>();
    Plan plan = top;
    while (plan instanceof Window window
        && window.calls().stream().noneMatch(call -> read.contains(call.call().output()))) {
      stack.add(withoutIdleKeys(window));
      read.addAll(window.partitionBy());
      window.order().forEach(key -> read.add(key.column()));
      window.calls().stream().flatMap(WindowCall::variables).forEach(read::add);
      plan = window.input();
    }
    Collections.reverse(stack);
    // Only the last can leave rows out.
    stack.sort(
        Comparator.comparing((Window window) -> rankLimit(window, condition) != null)
            .thenComparing(BY_KEYS));
    plan = apply(plan);
    for (int at = 0; at < stack.size(); at++) {
      Window window = stack.get(at);
      Expression limit = at == stack.size() - 1 ? rankLimit(window, condition) : null;
      plan =
          new Window(plan, window.partitionBy(), window.order(), window.calls(), Set.of(), limit);
    }
    return plan;
  }

  /** A partition key decides nothing in the order, as in the window of DISTINCT ON. */
  private static Window withoutIdleKeys(Window window) {
    if (window.calls().stream().anyMatch(call -> call.frame().readsSortKey())) {
      return window;
    }
    Set<Variable> alike = new HashSet<>(window.partitionBy());
    List<Sort.Key> order = new ArrayList<>();
    for (Sort.Key key : window.order()) {
      if (alike.add(key.column())) {
        order.add(key);
      }
    }
    return new Window(window.input(), window.partitionBy(), List.copyOf(order), window.calls());
  }

  /** A term that follows one that can fail gives no limit: the rows beyond it might have failed. */
  private static @Nullable Expression rankLimit(Window window, Expression condition) {
    if (window.order().isEmpty()
        || !window.calls().stream().allMatch(call -> RANKS.contains(call.call().function()))) {
      return null;
    }
    List<Variable> ranks = window.calls().stream().map(call -> call.call().output()).toList();
    for (Expression term : Logical.conjuncts(condition)) {
      if (FailureAnalysis.canFail(term)) {
        break;
      }
      Expression limit = greatest(ranks, term);
      if (limit != null) {
        return limit;
      }
    }
    return null;
  }

  /** An integer that one of the ranks cannot exceed where the term holds; if it is NULL, none. */
  private static @Nullable Expression greatest(List<Variable> ranks, Expression term) {
    if (term instanceof Comparison given) {
      Comparison test = given.left().isConstant() ? given.mirrored() : given;
      boolean isUpperBound =
          switch (test.operator()) {
            case EQUAL, NOT_DISTINCT, LESS, LESS_OR_EQUAL -> true;
            case NOT_EQUAL, GREATER, GREATER_OR_EQUAL -> false;
          };
      Expression bound = test.right();
      return isUpperBound
              && ranks.contains(test.left())
              && bound.isConstant()
              && bound.type().isInteger()
          ? bound
          : null;
    } else if (term instanceof InList list && ranks.contains(list.value())) {
      long greatest = 0;
      for (Expression item : list.items()) {
        if (!(item instanceof Literal literal && literal.value() instanceof Long value)) {
          return null;
        }
        greatest = Math.max(greatest, value);
      }
      return Literal.bigint(greatest);
    }
    // A correlated LIMIT ? becomes: ? IS NULL OR rank <= ?.
    List<Expression> options = Logical.disjuncts(term);
    Expression bound = options.size() == 2 ? greatest(ranks, options.get(1)) : null;
    return bound != null && options.get(0).equals(new IsNull(bound)) ? bound : null;
  }
}
