package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds columns that are computed over each row's partition. It leaves the rows in no set order.
 *
 * @param order within a partition; rows that tie are peers
 * @param dropped columns of the input that nothing above reads, and that it does not pass on
 * @param rankLimit a constant. The calls are all ranks, and a filter above keeps only the rows with
 *     some rank up to this; so any others may be left out, and their ranks need only be greater.
 */
public record Window(
    Plan input,
    List<Variable> partitionBy,
    List<Sort.Key> order,
    List<WindowCall> calls,
    Set<Variable> dropped,
    @Nullable Expression rankLimit)
    implements Plan.Unary, Plan.WithoutExpressions {
  /** A window that passes on all its rows and columns. */
  public Window(
      Plan input, List<Variable> partitionBy, List<Sort.Key> order, List<WindowCall> calls) {
    this(input, partitionBy, order, calls, Set.of(), null);
  }

  /** These calls over another input, of whose columns it passes on only those that are read. */
  public Window pruned(Plan rows, List<WindowCall> kept, Set<Variable> read) {
    Set<Variable> unread = new HashSet<>(rows.outputs());
    unread.removeAll(read);
    return new Window(rows, partitionBy, order, kept, Set.copyOf(unread), rankLimit);
  }

  /** Whether each call aggregates whole partitions, in whatever order their rows come. */
  public boolean onlyTotalsPartitions() {
    return order.isEmpty()
        && calls.stream()
            .allMatch(
                each ->
                    each.call().function().is(FunctionTrait.AGGREGATE)
                        && !each.call().function().is(FunctionTrait.SORTS_ROWS)
                        && each.frame().isWholePartition(false));
  }

  /** Whether its input is a window that has already brought each of these partitions together. */
  public boolean sharesPartitions() {
    return input instanceof Window below
        && !below.partitionBy.isEmpty()
        && partitionBy.containsAll(below.partitionBy)
        && !below.onlyTotalsPartitions();
  }

  @Override
  public List<Variable> outputs() {
    List<Variable> outputs = new ArrayList<>(input.outputs());
    outputs.removeAll(dropped);
    calls.forEach(call -> outputs.add(call.call().output()));
    return Collections.unmodifiableList(outputs);
  }

  @Override
  public Plan withInputs(List<Plan> inputs) {
    return new Window(inputs.get(0), partitionBy, order, calls, dropped, rankLimit);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitWindow(this);
  }
}
