package dev.coppice.planner.estimate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** What is guessed of the rows of one step. */
public final class Estimate {
  private final double rows;
  private final Map<Variable, ColumnEstimate> columns;

  Estimate(double rows, Map<Variable, ColumnEstimate> columns) {
    this.rows = Math.min(Math.max(1, rows), Long.MAX_VALUE);
    this.columns = columns;
  }

  /** At least 1, because a table that is empty today may not be when the plan runs. */
  public double rows() {
    return rows;
  }

  /** How many different values an expression takes over these rows. */
  public double distinct(Expression expression) {
    return column(expression).distinct();
  }

  ColumnEstimate column(Expression expression) {
    if (expression instanceof Variable variable) {
      return columns.getOrDefault(variable, ColumnEstimate.ofDistinct(rows)).withAtMost(rows);
    }
    return ColumnEstimate.ofDistinct(combinations(expression.variables()));
  }

  /** How many groups these columns make. */
  public double combinations(Collection<Variable> variables) {
    return Math.min(
        rows, variables.stream().mapToDouble(this::distinct).reduce(1, (a, b) -> a * b));
  }

  Estimate withRows(double count) {
    return new Estimate(count, columns);
  }

  Estimate with(Variable variable, ColumnEstimate column) {
    Map<Variable, ColumnEstimate> changed = new HashMap<>(columns);
    changed.put(variable, column);
    return new Estimate(rows, changed);
  }

  /** After a filter that keeps this share of the rows, whatever their values. */
  Estimate thinned(double share) {
    Map<Variable, ColumnEstimate> thinned = new HashMap<>();
    columns.keySet().forEach(each -> thinned.put(each, column(each).thinned(rows, share)));
    return new Estimate(rows * share, thinned);
  }

  /** After a filter that keeps this share of one column's values, and so of the rows. */
  Estimate narrowed(Variable variable, double share) {
    ColumnEstimate column = column(variable);
    return thinned(share).with(variable, column.withAtMost(column.distinct() * share));
  }

  /** Every row of this beside every row of the other. */
  public Estimate crossedWith(Estimate other) {
    Map<Variable, ColumnEstimate> both = new HashMap<>();
    columns.keySet().forEach(each -> both.put(each, column(each)));
    other.columns.keySet().forEach(each -> both.put(each, other.column(each)));
    return new Estimate(rows * other.rows, both);
  }
}
