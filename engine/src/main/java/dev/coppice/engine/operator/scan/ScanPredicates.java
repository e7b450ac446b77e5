package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.Preimage;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.scan.ColumnPredicate;
import dev.coppice.storage.scan.CompoundPredicate;
import dev.coppice.storage.scan.ScanPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a scan's conditions and runtime filters into sets of values, for one run. */
final class ScanPredicates {
  private final Scan scan;
  private final Table table;
  private final ExpressionCompiler compiler;
  private int ordinals;

  ScanPredicates(Scan scan, Table table, ExpressionCompiler compiler) {
    this.scan = scan;
    this.table = table;
    this.compiler = compiler;
  }

  List<ScanPredicate> given(Map<Integer, RuntimeFilterValues> runtimeFilters) {
    List<ScanPredicate> predicates = new ArrayList<>();
    for (Restriction each : scan.restrictions()) {
      ValueSet values =
          each.match(
              by -> valuesOf(by.condition(), by.column()),
              join -> valuesOf(join, requireNonNull(runtimeFilters.get(join.runtimeFilter()))));
      predicates.add(onColumn(each.column(), values, each.index() != null));
    }
    scan.combinations().forEach(each -> predicates.add(combined(each)));
    return predicates;
  }

  private ScanPredicate combined(Expression condition) {
    Optional<Variable> column = ColumnConditions.columnOf(condition);
    if (column.isPresent()) {
      return onColumn(column.get(), valuesOf(condition, column.get()), /* indexed= */ true);
    }
    return new CompoundPredicate(
        ordinals++,
        ((Logical) condition).connective() == Logical.Connective.OR,
        condition.operands().stream().map(this::combined).toList());
  }

  private ScanPredicate onColumn(Variable column, ValueSet values, boolean indexed) {
    int position = scan.positionOf(column);
    return new ColumnPredicate(
        ordinals++, position, table.columns().get(position).type(), values, indexed);
  }

  private ValueSet valuesOf(Expression condition, Variable column) {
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

  private ValueSet valuesOf(Restriction.ByJoin join, RuntimeFilterValues runtimeFilter) {
    ValueSet keys = runtimeFilter.asValuesOf(join.joined().type());
    return join.joined().equals(join.column())
        ? keys
        : Preimage.of(join.joined(), keys, compiler::constant);
  }
}
