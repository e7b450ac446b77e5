package dev.coppice.planner.explain;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The operations by which a scan's indexes find its rows, or count them. */
final class BitmapPath {
  /** Lists the build side whose keys a branch looks up. */
  interface KeyLister {
    PlanOperation list(Plan build, boolean isIdle);
  }

  private final Scan scan;
  private final Table table;
  private final @Nullable PartitionSelection partitions;
  private final RuntimeFilterSources runtimeFilters;
  private final PredicateText text;
  private final ExecutionProfile.@Nullable ScanCounts counts;
  private int ordinal;

  /** The counts are null unless the query ran. */
  BitmapPath(
      Scan scan,
      Table table,
      @Nullable PartitionSelection partitions,
      RuntimeFilterSources runtimeFilters,
      PredicateText text,
      ExecutionProfile.@Nullable ScanCounts counts) {
    this.scan = scan;
    this.table = table;
    this.partitions = partitions;
    this.runtimeFilters = runtimeFilters;
    this.text = text;
    this.counts = counts;
  }

  /** The operation that gives the bitmap of the rows, for a scan that uses an index. */
  PlanOperation bitmap(KeyLister keys) {
    List<PlanOperation> branches = new ArrayList<>();
    for (Restriction restriction : scan.restrictions()) {
      Explanation.Actual actual = nextActual();
      String index = restriction.index();
      if (index != null) {
        branches.add(
            restriction instanceof Restriction.ByJoin join
                ? ofJoin(join, index, keys, actual)
                : ofCondition(((Restriction.ByCondition) restriction).condition(), index, actual));
      }
    }
    scan.combinations().forEach(each -> branches.add(ofCombination(each)));
    PlanOperation and = new PlanOperation("BITMAP AND", null).withActual(overall());
    branches.forEach(and::over);
    return branches.size() == 1 ? branches.get(0) : and;
  }

  Explanation.@Nullable Actual overall() {
    return counts == null
        ? null
        : new Explanation.Actual(counts.segmentsByBitmap(), counts.bitmapRows(), null);
  }

  private PlanOperation ofCombination(Expression condition) {
    Explanation.Actual actual = nextActual();
    Optional<Variable> column = ColumnConditions.columnOf(condition);
    if (column.isPresent()) {
      return ofCondition(
          condition, table.indexOn(scan.positionOf(column.get())).orElseThrow().name(), actual);
    }
    PlanOperation combined =
        new PlanOperation("BITMAP " + ((Logical) condition).connective(), null).withActual(actual);
    condition.operands().forEach(term -> combined.over(ofCombination(term)));
    return combined;
  }

  private PlanOperation ofCondition(
      Expression condition, String index, Explanation.@Nullable Actual actual) {
    return PartitionKeyTerms.isEquality(condition)
        ? lookup("SINGLE VALUE", index, text.of(condition)).withActual(actual)
        : new PlanOperation("BITMAP MERGE", null)
            .withActual(actual)
            .over(lookup("RANGE SCAN", index, text.of(condition)).withActual(actual));
  }

  private PlanOperation ofJoin(
      Restriction.ByJoin join, String index, KeyLister keys, Explanation.@Nullable Actual actual) {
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

  private Explanation.@Nullable Actual nextActual() {
    int at = ordinal++;
    if (counts == null) {
      return null;
    }
    ExecutionProfile.BranchCounts branch =
        at < counts.branches().size()
            ? counts.branches().get(at)
            : new ExecutionProfile.BranchCounts(0, 0);
    return new Explanation.Actual(branch.segments(), branch.rows(), null);
  }
}
