package dev.coppice.planner.explain;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * What a scan knows of one column of its table's key.
 *
 * @param literal the values that the conjuncts with literals alone allow, if there is such a set
 */
record PartitionKeyTerms(
    List<Expression> conjuncts, List<Restriction.ByJoin> joins, List<ValueSet> literal) {
  static PartitionKeyTerms of(Scan scan, Table table, int column) {
    return of(
        scan.access().prunes() ? restrictionsOn(scan, column) : List.of(),
        table.columns().get(column).type());
  }

  static PartitionKeyTerms of(FileScan scan, int column) {
    return of(
        scan.prunes() ? restrictionsOn(scan, column) : List.of(),
        scan.files().columns().get(column).type());
  }

  private static PartitionKeyTerms of(List<Restriction> restrictions, DataType type) {
    List<Restriction.ByJoin> joins = new ArrayList<>();
    List<Expression> conjuncts = new ArrayList<>();
    for (Restriction restriction : restrictions) {
      restriction.match(by -> conjuncts.addAll(Logical.conjuncts(by.condition())), joins::add);
    }
    List<Expression> literal =
        conjuncts.stream().filter(each -> !ColumnConditions.dependsOnRun(each)).toList();
    List<ValueSet> values = new ArrayList<>();
    if (!literal.isEmpty()) {
      ColumnConditions.literalValuesOf(Logical.and(literal), type).ifPresent(values::add);
    }
    return new PartitionKeyTerms(conjuncts, joins, values);
  }

  static List<Restriction> restrictionsOn(RestrictedScan scan, int column) {
    return scan.restrictions().stream()
        .filter(each -> scan.positionOf(each.column()) == column)
        .toList();
  }

  /** Whether a condition of this form admits one value at most. */
  static boolean isEquality(Expression conjunct) {
    if (ColumnConditions.columnOf(conjunct).isEmpty()) {
      return false;
    }
    return conjunct instanceof IsNull
        || (conjunct instanceof InList list && list.items().size() == 1)
        || (conjunct instanceof Comparison comparison
            && (comparison.operator() == Comparison.Operator.EQUAL
                || comparison.operator() == Comparison.Operator.NOT_DISTINCT));
  }

  /** The conjuncts whose values are known only when the query runs. */
  List<Expression> late() {
    return conjuncts.stream().filter(ColumnConditions::dependsOnRun).toList();
  }

  boolean isEmpty() {
    return conjuncts.isEmpty() && joins.isEmpty();
  }

  boolean hasInList() {
    return conjuncts.stream().anyMatch(each -> each instanceof InList && !isEquality(each));
  }

  boolean givesOneValue(RuntimeFilterSources runtimeFilters) {
    return conjuncts.stream().anyMatch(PartitionKeyTerms::isEquality)
        || hasScalarJoin(runtimeFilters);
  }

  boolean hasScalarJoin(RuntimeFilterSources runtimeFilters) {
    return joins.stream()
        .anyMatch(
            join ->
                runtimeFilters.sourceOf(join).key() != null
                    && join.joined().equals(join.column())
                    && isScalar(runtimeFilters.sourceOf(join).build()));
  }

  /** Whether the values may turn out few enough to be listed, as a hash needs them. */
  boolean mayListValues(RuntimeFilterSources runtimeFilters) {
    return joins.stream().anyMatch(join -> runtimeFilters.sourceOf(join).key() != null)
        || conjuncts.size() > 1
        || conjuncts.stream()
            .anyMatch(
                each -> isEquality(each) || each instanceof InList || each instanceof Logical);
  }

  private static boolean isScalar(Plan plan) {
    return (plan instanceof Project || plan instanceof Filter)
        ? isScalar(plan.inputs().get(0))
        : plan instanceof Aggregate aggregate && aggregate.keys().isEmpty();
  }
}
