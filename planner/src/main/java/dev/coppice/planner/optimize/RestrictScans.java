package dev.coppice.planner.optimize;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Restriction;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Moves the conjuncts that are sets of one column's values from a filter into the scan below it,
 * which asks each set about partitions, segments, blocks and at last rows.
 */
final class RestrictScans {
  private final Snapshot snapshot;
  private final PlanOptions options;
  private final FoldConstants folder;

  RestrictScans(Snapshot snapshot, PlanOptions options, FoldConstants folder) {
    this.snapshot = snapshot;
    this.options = options;
    this.folder = folder;
  }

  Plan apply(Plan plan) {
    if (plan instanceof Filter filter && filter.input() instanceof Scan scan) {
      return restrict(scan, Logical.conjuncts(filter.condition()));
    }
    return plan instanceof Scan scan
        ? restrict(scan, List.of())
        : Plans.mapInputs(plan, this::apply);
  }

  private Plan restrict(Scan scan, List<Expression> conjuncts) {
    Map<Variable, List<Expression>> byColumn = new LinkedHashMap<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      // A set is computed before any row is read, and k > 1 / 0 must fail only if a row gets there.
      Optional<Variable> column =
          columnOf(scan, conjunct).filter(unused -> !folder.hasFailingConstant(conjunct));
      column
          .map(each -> byColumn.computeIfAbsent(each, unused -> new ArrayList<>()))
          .orElse(rest)
          .add(conjunct);
    }
    List<Restriction> restrictions = new ArrayList<>();
    byColumn.forEach(
        (column, terms) ->
            restrictions.add(new Restriction.ByCondition(column, Logical.and(terms), null)));
    return Plans.filter(
        new Scan(
            scan.table(),
            scan.alias(),
            scan.partition(),
            scan.positions(),
            scan.outputs(),
            List.copyOf(restrictions),
            options.partitionPruning(),
            false),
        rest);
  }

  /**
   * A constant such as {@code 1 = 0} is all or none of any column's values; the key serves best.
   */
  private Optional<Variable> columnOf(Scan scan, Expression conjunct) {
    if (!conjunct.isConstant()) {
      return ColumnConditions.columnOf(conjunct);
    }
    int position = snapshot.table(scan.table()).partitionKey().orElse(0);
    return scan.outputs().stream()
        .filter(column -> scan.positionOf(column) == position)
        .findFirst();
  }
}
