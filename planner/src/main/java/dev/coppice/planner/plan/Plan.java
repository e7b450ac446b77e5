package dev.coppice.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of a query plan, with the nodes below it. The binder makes a plain tree of these; the
 * optimizer orders its joins, drops its unused columns and restricts its scans.
 *
 * <p>Rows come in no particular order, except from a {@link Sort} and through the {@link Project},
 * {@link Filter}, {@link Limit} and {@link Generate} nodes above it.
 */
public sealed interface Plan permits Plan.Leaf, Plan.Unary, Plan.WithoutExpressions, Join {
  /** The columns of its rows, each once. */
  List<Variable> outputs();

  List<Plan> inputs();

  /** The same node over other inputs, given in the order of {@link #inputs}. */
  Plan withInputs(List<Plan> inputs);

  /** What the node itself evaluates. */
  List<Expression> expressions();

  /** The same node with each of its own expressions rewritten. */
  Plan mapExpressions(UnaryOperator<Expression> rewrite);

  <R extends @Nullable Object> R accept(PlanVisitor<R> visitor);

  /** This node and all those below it. */
  default Stream<Plan> flatten() {
    YieldPoint.pass();
    List<Plan> nodes = new ArrayList<>();
    addNodes(this, nodes);
    return nodes.stream();
  }

  /** The nodes of one kind, among this one and those below it. */
  default <T extends Plan> List<T> nodesOf(Class<T> kind) {
    return flatten().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static void addNodes(Plan plan, List<Plan> nodes) {
    nodes.add(plan);
    for (Plan input : plan.inputs()) {
      addNodes(input, nodes);
    }
  }

  /** A node with no input. */
  sealed interface Leaf extends Plan
      permits RestrictedScan, SharedScan, SystemScan, Series, ValueRows {
    @Override
    default List<Plan> inputs() {
      return List.of();
    }

    @Override
    default Plan withInputs(List<Plan> inputs) {
      return this;
    }
  }

  /** A leaf that applies conditions on single columns itself, and skips what they rule out. */
  sealed interface RestrictedScan extends Leaf permits Scan, FileScan {
    /** The name that the query calls the table or the files by. */
    String alias();

    /** Where in the table or the files each output and each restricted column is. */
    Map<Variable, Integer> positions();

    default int positionOf(Variable column) {
      return requireNonNull(positions().get(column));
    }

    List<Restriction> restrictions();

    RestrictedScan withRestrictions(List<Restriction> next);
  }

  /** A node with one input. */
  sealed interface Unary extends Plan
      permits Filter, Project, Grouping, Window, Sort, Limit, Generate {
    Plan input();

    @Override
    default List<Plan> inputs() {
      return List.of(input());
    }
  }

  /** A node that refers to columns only, and leaves computing them to a {@link Project} below. */
  sealed interface WithoutExpressions extends Plan
      permits SharedScan, Grouping, Window, Sort, Generate, Union, With, Recursion {
    @Override
    default List<Expression> expressions() {
      return List.of();
    }

    @Override
    default Plan mapExpressions(UnaryOperator<Expression> rewrite) {
      return this;
    }
  }

  /** A node that groups rows by keys, and computes aggregates for each group. */
  sealed interface Grouping extends Unary, WithoutExpressions permits Aggregate, GroupingSets {
    List<Variable> keys();

    List<AggregateCall> calls();

    /** The same grouping of other rows, with other calls. */
    Grouping with(Plan input, List<AggregateCall> calls);

    @Override
    default Plan withInputs(List<Plan> inputs) {
      return with(inputs.get(0), calls());
    }
  }
}
