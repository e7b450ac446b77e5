package dev.coppice.engine.view;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.change.MaterializedViewChange.KeepViewPartitions;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps fresh the view partitions that a transaction's changes to the dimensions cannot have
 * touched: those of the leaves that hold no key of a row that has come, gone, or changed in a
 * column that the view reads.
 */
record DimensionChanges(RefreshContext context) {

  void keepUntouchedPartitions(MaterializedView view) {
    Snapshot before = context.transaction().base();
    Snapshot after = context.snapshot();
    Table fact = after.viewFreshnessOf(view.name()).fact();
    if (fact == null
        || before.materialized().find(view.name()).filter(old -> old.id() == view.id()).isEmpty()) {
      return;
    }
    long stamp = view.layout().stampIn(before);
    long difference = view.layout().stampIn(after) - stamp;
    if (difference == 0) {
      return;
    }
    BitSet untouched = new BitSet();
    for (int at = 0; at < fact.partitions().size(); at++) {
      Partition leaf = fact.partitions().get(at);
      ViewPartition viewPartition = view.viewPartitions().get(leaf.id());
      untouched.set(
          at,
          viewPartition != null
              && viewPartition.stamp() == stamp
              && viewPartition.dataVersion() == leaf.dataVersion());
    }
    for (String dimension : view.layout().others()) {
      if (!untouched.isEmpty()) {
        clearTouched(untouched, view, fact, before.table(dimension));
      }
    }
    Set<Long> ids =
        untouched.stream()
            .mapToObj(
                at ->
                    requireNonNull(view.viewPartitions().get(fact.partitions().get(at).id())).id())
            .collect(Collectors.toSet());
    if (!ids.isEmpty()) {
      context.transaction().apply(new KeepViewPartitions(view.id(), difference, ids));
    }
  }

  private void clearTouched(BitSet untouched, MaterializedView view, Table fact, Table old) {
    Table now = context.snapshot().table(old.name());
    if (now.definitionVersion() != old.definitionVersion()) {
      // The rows that have gone may have other columns.
      untouched.clear();
      return;
    }
    Table changed = ScratchTables.changes(old, now);
    if (changed.segments().isEmpty()) {
      return;
    }
    Snapshot scratch = context.snapshot().with(changed).with(ScratchTables.leaves(fact, untouched));
    Optional<List<QueryPlan>> probes =
        context
            .planner()
            .maintenanceOf(view, context.snapshot())
            .leavesHolding(old.name(), scratch);
    try {
      probes.ifPresentOrElse(
          plans ->
              plans.forEach(plan -> context.run(plan, scratch, rows -> clear(rows, untouched))),
          untouched::clear);
    } catch (CoppiceException cannotTell) {
      // A join key that fails for a row which the view filters out must not fail the commit.
      YieldPoint.pass();
      untouched.clear();
    }
  }

  private static void clear(Batch positions, BitSet leaves) {
    long[] values = ((LongVector) positions.column(0)).values();
    for (int row = 0; row < positions.size(); row++) {
      leaves.clear((int) values[row]);
    }
  }
}
