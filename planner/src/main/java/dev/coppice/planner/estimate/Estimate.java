package dev.coppice.planner.estimate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The estimated row count and column statistics of one plan node's output. */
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
    double product = 1;
    for (Variable variable : variables) {
      product *= distinct(variable);
    }
    return Math.min(rows, product);
  }

  /** How many combinations of values lie within the columns' ranges, whether they occur or not. */
  public double span(Collection<Variable> variables) {
    double product = 1;
    for (Variable variable : variables) {
      product *= column(variable).span(variable.type());
    }
    return product;
  }

  Estimate withRows(double count) {
    return new Estimate(count, columns);
  }

  Estimate with(Variable variable, ColumnEstimate column) {
    Map<Variable, ColumnEstimate> changed = new HashMap<>(columns);
    changed.put(variable, column);
    return new Estimate(rows, changed);
  }

  /** After a filter that keeps this fraction of the rows, whatever their values. */
  Estimate sampled(double fraction) {
    Map<Variable, ColumnEstimate> sampled = new HashMap<>();
    columns.keySet().forEach(each -> sampled.put(each, column(each).sampled(rows, fraction)));
    return new Estimate(rows * fraction, sampled);
  }

  /** After a filter that keeps this fraction of one column's values, and so of the rows. */
  Estimate narrowed(Variable variable, double fraction) {
    ColumnEstimate column = column(variable);
    return sampled(fraction).with(variable, column.withAtMost(column.distinct() * fraction));
  }

  /** After a condition on one column that keeps this fraction of the rows. */
  Estimate narrowed(Variable variable, Expression condition, double fraction) {
    ColumnEstimate column = satisfying(condition).column(variable);
    double values =
        column
            .distribution()
            .filter(unused -> !ColumnConditions.dependsOnRun(condition))
            .map(distribution -> distribution.distinct(column.possible(variable.type())))
            .orElse(column.distinct() * fraction);
    return sampled(fraction).with(variable, column.withAtMost(values));
  }

  /** The same rows, knowing that they have passed a condition. */
  Estimate satisfying(Expression condition) {
    Map<Variable, ColumnEstimate> known = new HashMap<>(columns);
    for (Expression term : Logical.conjuncts(condition)) {
      Variable variable = ColumnConditions.columnOf(term).orElse(null);
      if (variable != null) {
        DataType type = variable.type();
        Supplier<RangeSet> values =
            () -> ColumnConditions.literalValuesOf(term, type).orElseGet(() -> RangeSet.all(type));
        known.computeIfPresent(variable, (same, column) -> column.within(type, values));
      }
    }
    return new Estimate(rows, known);
  }

  /** After a filter that keeps the rows whose key has a partner. */
  Estimate matching(Variable key, JoinKeyEstimate match) {
    ColumnEstimate column = column(key);
    ColumnEstimate kept = column.within(key.type(), match::values).withAtMost(match.distinct());
    return sampled(match.leftMatched()).with(key, kept);
  }

  /** With one row for each group, a value's rows in its table say nothing any more. */
  Estimate grouped(double groups) {
    Map<Variable, ColumnEstimate> even = new HashMap<>();
    columns.forEach(
        (variable, column) -> even.put(variable, column.withHistogram(Optional::empty)));
    return new Estimate(groups, even);
  }

  /** Every row of this beside every row of the other. */
  public Estimate crossedWith(Estimate other) {
    Map<Variable, ColumnEstimate> both = new HashMap<>();
    columns.keySet().forEach(each -> both.put(each, column(each)));
    other.columns.keySet().forEach(each -> both.put(each, other.column(each)));
    return new Estimate(rows * other.rows, both);
  }
}
