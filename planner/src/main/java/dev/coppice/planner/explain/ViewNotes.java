package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.prune.CandidatePartitions;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** Says how much of each aggregate comes from a materialized view, and why not all of it. */
final class ViewNotes {
  private ViewNotes() {}

  static List<String> of(Plan root, Snapshot snapshot) {
    return root.nodesOf(Scan.class).stream()
        .filter(scan -> scan.source().readsView())
        .map(scan -> of(requireNonNull(scan.source().viewSplit()), root, snapshot))
        .distinct()
        .toList();
  }

  private static String of(ViewSplit viewSplit, Plan root, Snapshot snapshot) {
    ViewFreshness viewFreshness = snapshot.viewFreshnessOf(viewSplit.view());
    Table fact = viewFreshness.fact();
    String note = "materialized view %s used for this statement".formatted(viewSplit.view());
    if (fact == null || viewSplit.side() == ViewSplit.Side.VIEW_ALONE) {
      return note;
    }
    BitSet wanted = leavesWanted(viewSplit.on(ViewSplit.Side.FACT), root, snapshot);
    BitSet stale = viewFreshness.stale();
    stale.and(wanted);
    BitSet lossy = viewFreshness.current(false);
    lossy.and(wanted);
    lossy.andNot(viewFreshness.current(viewSplit.needsLossless()));
    List<String> rest = new ArrayList<>();
    if (!stale.isEmpty()) {
      rest.add("what is stale (%s)".formatted(namesOf(stale, fact)));
    }
    if (!lossy.isEmpty()) {
      rest.add(
          "what the view's other joins and conditions drop or repeat (%s)"
              .formatted(namesOf(lossy, fact)));
    }
    if (!viewSplit.partitionFilters().isEmpty()) {
      rest.add("any partition that the query takes only part of");
    }
    return rest.isEmpty()
        ? note
        : "%s; %s is read for %s".formatted(note, fact.name(), String.join(", and for ", rest));
  }

  /** Those that are not pruned from the table's side before it runs. */
  private static BitSet leavesWanted(ViewSplit side, Plan root, Snapshot snapshot) {
    BitSet wanted = new BitSet();
    for (Scan scan : root.nodesOf(Scan.class)) {
      if (side.equals(scan.source().viewSplit())) {
        wanted.or(ScanPartitionRange.admitted(scan, CandidatePartitions.of(scan, snapshot)));
      }
    }
    return wanted;
  }

  private static String namesOf(BitSet positions, Table fact) {
    int shown = 3;
    String names =
        positions.stream()
            .limit(shown)
            .mapToObj(at -> fact.partitions().get(at).name())
            .collect(Collectors.joining(", "));
    int more = positions.cardinality() - shown;
    return more > 0 ? "%s and %s more".formatted(names, more) : names;
  }
}
