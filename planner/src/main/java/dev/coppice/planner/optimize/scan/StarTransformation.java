package dev.coppice.planner.optimize.scan;

import static dev.coppice.planner.list.ShortLists.allMatch;

import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.scan.AccessPath;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The star transformation: names the bitmap index that may answer each of a scan's restrictions.
 *
 * <p>The keys of the filtered dimensions already restrict the fact table's scan, so nothing is
 * rewritten, and no join is added or removed. With an index named, the scan may merge the bitmaps
 * of a dimension's keys, AND those of several dimensions, and fetch only the rows that remain.
 *
 * <p>A named index need not be used. The index knows exactly how many rows a set of keys matches,
 * so the scan decides for each segment whether bitmaps beat testing the column. A needless index
 * costs that count; a missing one can cost a full scan. So a star always gets its indexes, whatever
 * the statistics say, and a lone restriction gets its own if it looks anywhere near selective. A
 * scan that only counts gets them if they can answer all of its restrictions.
 *
 * @param estimator one that knows the plan's runtime filters
 */
public record StarTransformation(Snapshot snapshot, PlanOptions options, Estimator estimator) {
  /** Row lists win below about 7% of the rows; the rest is room for a bad guess. */
  private static final double SELECTIVE = 0.125;

  /** Testing a dimension's keys costs more than testing a range, and they may be few and skewed. */
  private static final double SELECTIVE_JOIN = 0.55;

  public static boolean allows(PlanOptions options, RestrictedScan scan) {
    return options.starTransformation() != PlanOptions.StarMode.OFF
        && !options.fullScans().contains(scan.alias());
  }

  public Plan apply(Plan plan) {
    return plan instanceof Scan scan && allows(options, scan)
        ? offer(scan)
        : Plans.mapInputs(plan, this::apply);
  }

  private Scan offer(Scan scan) {
    boolean forced = options.starTransformation() == PlanOptions.StarMode.FORCED;
    boolean counts =
        scan.outputs().isEmpty()
            && allMatch(scan.restrictions(), each -> indexFor(scan, each).isPresent());
    boolean isStar =
        scan.restrictions().stream()
                .filter(each -> isFilteredDimension(each) && indexFor(scan, each).isPresent())
                .count()
            > 1;
    List<Restriction> restrictions = new ArrayList<>();
    for (Restriction each : scan.restrictions()) {
      boolean isWanted = forced || counts || (isStar && isFilteredDimension(each));
      Optional<Index> index =
          indexFor(scan, each).filter(unused -> isWanted || looksSelective(scan, each));
      restrictions.add(index.isPresent() ? each.withIndex(index.get().name()) : each);
    }
    return scan.withAccess(
        new AccessPath(
            List.copyOf(restrictions), scan.combinations(), scan.access().prunes(), forced));
  }

  private boolean isFilteredDimension(Restriction restriction) {
    return restriction instanceof Restriction.ByJoin && estimator.isFiltering(restriction);
  }

  private Optional<Index> indexFor(Scan scan, Restriction restriction) {
    boolean readsColumn =
        !(restriction instanceof Restriction.ByCondition by && by.condition().isConstant());
    return scan.tableIn(snapshot)
        .indexOn(scan.positionOf(restriction.column()))
        .filter(index -> readsColumn);
  }

  private boolean looksSelective(Scan scan, Restriction restriction) {
    Table table = scan.tableIn(snapshot);
    double fraction = estimator.selectivityOf(scan, restriction);
    // One month of eighty is little of the table, but all of the partition that is read.
    if (restriction instanceof Restriction.ByCondition by
        && scan.access().prunes()
        && scan.isPartitionKey(by.column(), table)) {
      int position = scan.positionOf(by.column());
      long admitted =
          ColumnConditions.literalValuesOf(by.condition(), by.column().type())
              .map(keys -> table.map().admitting(at -> at == position ? List.of(keys) : List.of()))
              .map(BitSet::cardinality)
              .orElse(1);
      fraction *= (double) table.partitions().size() / Math.max(1, admitted);
    }
    return fraction <= (isFilteredDimension(restriction) ? SELECTIVE_JOIN : SELECTIVE);
  }
}
