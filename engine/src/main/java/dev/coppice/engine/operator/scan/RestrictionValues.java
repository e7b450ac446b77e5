package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.Preimage;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import java.util.Map;

/** Turns the restrictions of a scan, of a table or of files, into the sets that they stand for. */
public record RestrictionValues(ExpressionCompiler compiler) {
  /**
   * The runtime filters are those of the joins above the scan, by id.
   *
   * @param isPartitionKey whether the restriction's column chooses partitions or clustered blocks
   */
  public ValueSet of(
      Restriction restriction,
      boolean isPartitionKey,
      Map<Integer, RuntimeFilterValues> runtimeFilters) {
    return restriction.match(
        by -> valuesOf(by.condition(), by.column()),
        join ->
            valuesOf(
                join, isPartitionKey, requireNonNull(runtimeFilters.get(join.runtimeFilter()))));
  }

  ValueSet valuesOf(Expression condition, Variable column) {
    if (!FailureAnalysis.canFail(condition)) {
      return ColumnConditions.valuesOf(condition, column.type(), compiler::constant);
    }
    return RangeSet.intersection(
        column.type(),
        Logical.conjuncts(condition).stream().map(term -> lenientValuesOf(term, column)).toList());
  }

  /** A term that fails rules nothing out. Its recheck raises the error, if a row gets that far. */
  private RangeSet lenientValuesOf(Expression term, Variable column) {
    try {
      return ColumnConditions.valuesOf(term, column.type(), compiler::constant);
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.canFail(term) || !FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      compiler.demandRechecks();
      return RangeSet.all(column.type());
    }
  }

  private ValueSet valuesOf(
      Restriction.ByJoin join, boolean isPartitionKey, RuntimeFilterValues runtimeFilter) {
    DataType type = join.joined().type();
    boolean prunes = isPartitionKey || join.index() != null;
    ValueSet keys = prunes ? runtimeFilter.asKeysOf(type) : runtimeFilter.asValuesOf(type);
    return join.joined().equals(join.column())
        ? keys
        : Preimage.of(join.joined(), keys, compiler::constant);
  }
}
