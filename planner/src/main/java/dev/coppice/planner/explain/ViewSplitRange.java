package dev.coppice.planner.explain;

import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.PartitionSelector;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import java.util.BitSet;
import java.util.List;

/**
 * The Pstart and Pstop of the two scans of a {@link ViewSplit}. Each reads only its own leaves, and
 * the view's are also chosen by the values that they hold, in whatever column.
 */
final class ViewSplitRange {
  private ViewSplitRange() {}

  /** Narrows the choice that the table's bounds alone give. */
  static ScanPartitionRange of(ScanPartitionRange byBounds, Scan scan, Snapshot snapshot) {
    ViewSplit viewSplit = scan.source().viewSplit();
    if (viewSplit == null) {
      return byBounds;
    }
    PartitionSelector selector = PartitionSelector.of(scan, snapshot);
    Table table = selector.table();
    PartitionMap map = table.map();
    BitSet all = admitted(scan, selector);
    BitSet leaves = selector.expected();
    leaves.and(all);
    boolean isLate = viewSplit.gates().values().stream().anyMatch(ColumnConditions::dependsOnRun);
    boolean isJoined = false;
    for (int column :
        selector.prunesByZoneMaps() ? scan.positions().values() : List.<Integer>of()) {
      PartitionKeyTerms terms = PartitionKeyTerms.of(scan, table, column);
      terms.literal().forEach(values -> keepHolding(values, column, table, leaves));
      isJoined |= !terms.joins().isEmpty();
      isLate |= !terms.late().isEmpty();
    }
    if (isJoined || isLate) {
      PartitionSelection choice =
          isJoined
              ? PartitionSelection.SUBQUERY
              : PartitionSelection.unnumbered("ITERATOR", PartitionSelection.KEY);
      return byBounds.leaves().start().startsWith(PartitionSelection.KEY)
          ? byBounds
          : both(choice, choice, map);
    }
    // Leaves without rows are nobody's, and make no gap.
    BitSet filled = new BitSet();
    all.stream().forEach(at -> filled.set(at, leaves.get(at) || isEmpty(viewSplit, at, snapshot)));
    if (filled.equals(all) && !leaves.isEmpty()) {
      return byBounds;
    }
    BitSet run = new BitSet();
    if (!leaves.isEmpty()) {
      run.set(leaves.nextSetBit(0), leaves.length());
      run.and(filled);
    }
    BitSet parents = new BitSet();
    run.stream().forEach(at -> parents.set(map.parentOf(at)));
    return both(PartitionSelection.among(parents), PartitionSelection.among(run), map);
  }

  /** The leaves that a scan's literals and the partition that it names leave to be divided. */
  static BitSet admitted(Scan scan, PartitionSelector selector) {
    Table table = selector.table();
    return table
        .map()
        .admitting(column -> PartitionKeyTerms.of(scan, table, column).literal(), selector.named());
  }

  private static boolean isEmpty(ViewSplit viewSplit, int leaf, Snapshot snapshot) {
    return snapshot.viewFreshnessOf(viewSplit.view()).leaves().get(leaf).segments().isEmpty();
  }

  private static void keepHolding(ValueSet values, int column, Table table, BitSet leaves) {
    for (int at : leaves.stream().toArray()) {
      leaves.set(
          at,
          table.partitions().get(at).segments().stream()
              .anyMatch(segment -> segment.overlap(column, values) != Overlap.NONE));
    }
  }

  private static ScanPartitionRange both(
      PartitionSelection parents, PartitionSelection leaves, PartitionMap map) {
    PartitionSelection inner =
        PartitionSelection.unnumbered(leaves.option(), PartitionSelection.KEY);
    return new ScanPartitionRange(
        map.isComposite()
            ? List.of(parents, leaves.equals(PartitionSelection.EMPTY) ? leaves : inner)
            : List.of(parents),
        leaves);
  }
}
