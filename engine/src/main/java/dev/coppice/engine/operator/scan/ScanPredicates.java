package dev.coppice.engine.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.RuntimeFilterValues;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.scan.BloomPredicate;
import dev.coppice.storage.scan.ColumnPredicate;
import dev.coppice.storage.scan.CompoundPredicate;
import dev.coppice.storage.scan.ScanPredicate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a scan's conditions and runtime filters into sets of values, for one run. */
final class ScanPredicates {
  /** Each term of an OR tests all the rows. */
  private static final int MOST_TERMS = 16;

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
    List<Restriction.ByJoin> ranges = new ArrayList<>();
    for (Restriction each : scan.restrictions()) {
      boolean prunes =
          scan.isPartitionKey(each.column(), table)
              || table.hasZoneMapOn(scan.positionOf(each.column()));
      ValueSet values = sets.of(each, prunes, runtimeFilters);
      predicates.add(onColumn(each.column(), values, each.index() != null));
      if (values instanceof RangeSet
          && each instanceof Restriction.ByJoin join
          && join.joined().equals(join.column())) {
        ranges.add(join);
      }
    }
    scan.combinations().forEach(each -> predicates.add(combined(each)));
    for (Restriction.ByJoin join : ranges) {
      int position = scan.positionOf(join.column());
      DataType type = table.workingType(position, table.segments());
      requireNonNull(runtimeFilters.get(join.runtimeFilter()))
          .asBloomFilter(type, table.rowCount())
          .ifPresent(keys -> predicates.add(new BloomPredicate(ordinals++, position, type, keys)));
    }
    return predicates;
  }

  /**
   * A predicate that does the work of a filter's condition, if the stored codes can be tested for
   * it.
   *
   * @param segments those that the scan may read
   */
  @Nullable ScanPredicate inPlaceOf(Expression condition, List<Segment> segments) {
    List<Variable> columns = List.copyOf(condition.variables());
    if (columns.isEmpty()
        || columns.stream().anyMatch(column -> scan.positionOf(column) == Scan.ROW_ID)
        || condition.contains(
            node ->
                node instanceof Lenient
                    || node instanceof Recheck
                    || node instanceof SharedValue)) {
      return null;
    } else if (columns.size() == 1) {
      Variable column = columns.get(0);
      ValueSet values = valuesOf(condition, column, segments);
      return values == null ? null : onColumn(column, values, /* indexed= */ false);
    } else if (!(condition instanceof Logical logical) || logical.operands().size() > MOST_TERMS) {
      return null;
    }
    List<ScanPredicate> terms = new ArrayList<>();
    for (Expression term : condition.operands()) {
      ScanPredicate predicate = inPlaceOf(term, segments);
      if (predicate == null) {
        return null;
      }
      terms.add(predicate);
    }
    return new CompoundPredicate(
        ordinals++, ((Logical) condition).connective() == Logical.Connective.OR, terms);
  }

  private @Nullable ValueSet valuesOf(
      Expression condition, Variable column, List<Segment> segments) {
    if (ColumnConditions.columnOf(condition).isPresent() && !FailureAnalysis.canFail(condition)) {
      return sets.valuesOf(condition, column);
    }
    int position = scan.positionOf(column);
    return TabulatedCondition.valuesOf(
        condition,
        column,
        table.workingType(position, segments),
        position,
        segments,
        sets.compiler());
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
