package dev.coppice.planner.explain;

import dev.coppice.planner.explain.ExecutionProfile.BranchCounts;
import dev.coppice.planner.explain.Explanation.Actual;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The operations by which a scan's indexes find its rows, or count them.
 *
 * @param counts null unless the query ran
 */
record BitmapPath(
    Scan scan,
    Table table,
    @Nullable PartitionStartStop partitions,
    RuntimeFilterSources runtimeFilters,
    PredicateText text,
    ExecutionProfile.@Nullable ScanCounts counts) {
  /** Lists the build side whose keys a branch looks up. */
  interface KeyLister {
    PlanOperation list(Plan build, boolean isIdle);
  }

  /** The operation that gives the bitmap of the rows, for a scan that uses an index. */
  PlanOperation bitmap(KeyLister keys) {
    Iterator<BranchCounts> counted =
        counts == null ? Collections.emptyIterator() : counts.branches().iterator();
    List<PlanOperation> branches = new ArrayList<>();
    for (Restriction restriction : scan.restrictions()) {
      Actual actual = nextActual(counted);
      String index = restriction.index();
      if (index != null) {
        branches.add(
            restriction.match(
                by -> ofCondition(by.condition(), index, actual),
                join -> ofJoin(join, index, keys, actual)));
      }
    }
    scan.combinations().forEach(each -> branches.add(ofCombination(each, counted)));
    PlanOperation and = new PlanOperation("BITMAP AND", null).withActual(overall());
    branches.forEach(and::over);
    return branches.size() == 1 ? branches.get(0) : and;
  }

  @Nullable Actual overall() {
    return counts == null ? null : new Actual(counts.segmentsByBitmap(), counts.bitmapRows(), null);
  }

  private PlanOperation ofCombination(Expression condition, Iterator<BranchCounts> counted) {
    Actual actual = nextActual(counted);
    Optional<Variable> column = ColumnConditions.columnOf(condition);
    if (column.isPresent()) {
      return ofCondition(
          condition, table.indexOn(scan.positionOf(column.get())).orElseThrow().name(), actual);
    }
    PlanOperation combined =
        new PlanOperation("BITMAP " + ((Logical) condition).connective(), null).withActual(actual);
    condition.operands().forEach(term -> combined.over(ofCombination(term, counted)));
    return combined;
  }

  private PlanOperation ofCondition(Expression condition, String index, @Nullable Actual actual) {
    return PartitionKeyTerms.isEquality(condition)
        ? lookup("SINGLE VALUE", index, text.of(condition)).withActual(actual)
        : new PlanOperation("BITMAP MERGE", null)
            .withActual(actual)
            .over(lookup("RANGE SCAN", index, text.of(condition)).withActual(actual));
  }

  private PlanOperation ofJoin(
      Restriction.ByJoin join, String index, KeyLister keys, @Nullable Actual actual) {
    PlanOperation iteration =
        new PlanOperation("BITMAP KEY ITERATION", null)
            .withActual(actual)
            .over(
                keys.list(
                    runtimeFilters.sourceOf(join).build(), actual != null && actual.starts() == 0))
            .over(
                lookup("RANGE SCAN", index, runtimeFilters.describe(join, text))
                    .withActual(actual));
    return new PlanOperation("BITMAP MERGE", null).withActual(actual).over(iteration);
  }

  private PlanOperation lookup(String options, String index, String predicate) {
    return new PlanOperation("BITMAP INDEX", options)
        .on(index, null)
        .within(partitions)
        .accessing(predicate);
  }

  private @Nullable Actual nextActual(Iterator<BranchCounts> counted) {
    BranchCounts branch = counted.hasNext() ? counted.next() : new BranchCounts(0, 0);
    return counts == null ? null : new Actual(branch.segments(), branch.rows(), null);
  }
}
