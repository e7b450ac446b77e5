package dev.coppice.engine.operator.scan;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.table.Table;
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
  private final RestrictionValues sets;
  private int ordinals;

  ScanPredicates(Scan scan, Table table, ExpressionCompiler compiler) {
    this.scan = scan;
    this.table = table;
    this.sets = new RestrictionValues(compiler);
  }

  List<ScanPredicate> given(Map<Integer, RuntimeFilterValues> runtimeFilters) {
    List<ScanPredicate> predicates = new ArrayList<>();
    for (Restriction each : scan.restrictions()) {
      ValueSet values = sets.of(each, scan.isPartitionKey(each.column(), table), runtimeFilters);
      predicates.add(onColumn(each.column(), values, each.index() != null));
    }
    scan.combinations().forEach(each -> predicates.add(combined(each)));
    return predicates;
  }

  private ScanPredicate combined(Expression condition) {
    Optional<Variable> column = ColumnConditions.columnOf(condition);
    if (column.isPresent()) {
      return onColumn(column.get(), sets.valuesOf(condition, column.get()), /* indexed= */ true);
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
}
