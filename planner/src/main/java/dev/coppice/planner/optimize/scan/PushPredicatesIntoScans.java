package dev.coppice.planner.optimize.scan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.scan.AccessPath;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.MonotonicFunctions;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Moves the conjuncts that are sets of one column's values from a filter into the scan below it,
 * which asks each set about partitions, segments, blocks and at last rows.
 */
public record PushPredicatesIntoScans(
    Snapshot snapshot, PlanOptions options, FunctionLibrary functions) {
  public Plan apply(Plan plan) {
    if (plan instanceof Filter filter && filter.input() instanceof RestrictedScan scan) {
      return restrict(scan, Logical.conjuncts(filter.condition()));
    }
    return plan instanceof RestrictedScan scan
        ? restrict(scan, List.of())
        : Plans.mapInputs(plan, this::apply);
  }

  private Plan restrict(RestrictedScan scan, List<Expression> conjuncts) {
    Map<Variable, Set<Expression>> byColumn = new LinkedHashMap<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      Expression tested = Lenient.conditionOf(conjunct);
      if (conjunct instanceof Recheck || new FoldConstants(functions).hasFailingConstant(tested)) {
        rest.add(conjunct);
        continue;
      }
      Optional<Variable> column = columnOf(scan, tested);
      Map<Variable, Expression> sets =
          column.isPresent() ? Map.of(column.get(), tested) : impliedBy(tested, scan);
      sets.forEach(
          (each, set) -> byColumn.computeIfAbsent(each, unused -> new LinkedHashSet<>()).add(set));
      if (column.isEmpty()) {
        rest.add(conjunct);
      } else if (FailureAnalysis.canFail(conjunct)) {
        // A set is computed before any row is read, so k > 10 / :n is lenient there.
        rest.add(new Recheck(conjunct));
      }
    }
    List<Restriction> restrictions = new ArrayList<>();
    byColumn.forEach(
        (column, terms) ->
            restrictions.add(
                new Restriction.ByCondition(column, Logical.and(List.copyOf(terms)), null)));
    return Plans.filter(restricted(scan, List.copyOf(restrictions)), rest);
  }

  private Plan restricted(RestrictedScan scan, List<Restriction> restrictions) {
    boolean prunes = options.partitionPruning();
    return scan instanceof Scan table
        ? table.withAccess(new AccessPath(restrictions, table.combinations(), prunes, false))
        : ((FileScan) scan).withRestrictions(restrictions).withPruning(prunes);
  }

  /** What a conjunct that stays in the filter says of single columns, through their functions. */
  private Map<Variable, Expression> impliedBy(Expression conjunct, RestrictedScan scan) {
    Map<Variable, Expression> implied = new LinkedHashMap<>();
    for (Variable column : conjunct.variables()) {
      if (scan.positionOf(column) != Scan.ROW_ID) {
        implied.put(column, new MonotonicFunctions(functions).impliedOn(column, conjunct));
      }
    }
    implied.values().removeIf(Literal.TRUE::equals);
    return implied;
  }

  /**
   * A constant such as {@code 1 = 0} is all or none of any column's values; the key serves best.
   */
  private Optional<Variable> columnOf(RestrictedScan scan, Expression conjunct) {
    if (!conjunct.isConstant()) {
      return ColumnConditions.columnOf(conjunct)
          .filter(column -> scan.positionOf(column) != Scan.ROW_ID);
    }
    if (!(scan instanceof Scan table)) {
      return Optional.empty(); // The first column of a file may be one that cannot be read.
    }
    int position = table.tableIn(snapshot).partitionColumns().stream().findFirst().orElse(0);
    return scan.outputs().stream()
        .filter(column -> scan.positionOf(column) == position)
        .findFirst();
  }
}
