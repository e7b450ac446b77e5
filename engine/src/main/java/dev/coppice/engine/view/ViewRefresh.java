package dev.coppice.engine.view;

import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.planner.explain.ExecutionProfile;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.view.ViewMaintenancePlans;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Dematerialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Materialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.PutViewPartitions;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.TableWriter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Computes the view partitions that a view lacks. One query groups all their leaves, so the
 * dimensions are read once and all threads have work however the rows are spread.
 */
public final class ViewRefresh {
  private final RefreshContext context;
  private final Snapshot snapshot;
  private final ViewFreshness freshness;
  private final MaterializedView view;
  private final BitSet due;
  private final Map<Long, Long> rowsRead = new HashMap<>();

  private ViewRefresh(String name, boolean complete, RefreshContext context) {
    this.context = context;
    snapshot = context.snapshot();
    freshness = snapshot.viewFreshnessOf(name);
    view = freshness.view();
    due = freshness.stale();
    if (complete) {
      due.or(freshness.current(false));
    }
  }

  /**
   * Adds the refresh to the transaction.
   *
   * @param complete whether to compute the current view partitions again too
   * @return how many rows were read of each leaf of the fact table, by its id
   */
  public static Map<Long, Long> run(String name, boolean complete, RefreshContext context) {
    MaterializedView old = context.snapshot().materializedView(name);
    if (context.planner().isOutdated(old, context.snapshot())) {
      ViewLayout layout = context.planner().renewedLayoutOf(old, context.snapshot());
      MaterializedView renewed = MaterializedView.unbuilt(name, layout, old.policy());
      context.transaction().apply(new Dematerialize(name));
      context.transaction().apply(new Materialize(renewed));
    }
    ViewRefresh refresh = new ViewRefresh(name, complete, context);
    try {
      // Damaged rows must not be stored under fresh checksums.
      return context.transaction().files().verification().verifying(() -> refresh.run(complete));
    } catch (CoppiceException e) {
      throw e.at("refreshing materialized view " + name);
    }
  }

  private Map<Long, Long> run(boolean complete) {
    Table fact = freshness.fact();
    Map<Long, ViewPartition> viewPartitions =
        due.isEmpty() ? Map.of() : fact == null ? whole() : viewPartitionsOf(fact);
    MaterializedView.Refreshed refreshed =
        new MaterializedView.Refreshed(
            context.session().now(), complete || fact == null || view.refreshed() == null);
    context.transaction().apply(new PutViewPartitions(view.id(), refreshed, viewPartitions));
    return rowsRead;
  }

  private Map<Long, ViewPartition> whole() {
    QueryPlan plan = plans().wholeRows(snapshot);
    Table target = freshness.rows().holding(List.of());
    List<Segment> rows =
        write(target, writer -> context.run(plan, snapshot, writer::write)).values().stream()
            .flatMap(List::stream)
            .toList();
    return Map.of(
        ViewPartition.WHOLE,
        ViewPartition.of(freshness.leaves().get(0), freshness.stamp(), false, rows));
  }

  private Map<Long, ViewPartition> viewPartitionsOf(Table fact) {
    ViewMaintenancePlans plans = plans();
    Snapshot scratch = snapshot.with(ScratchTables.onlyLeaves(fact, due));
    QueryPlan plan = plans.viewPartitions(scratch);
    long[] counted = new long[fact.partitions().size()];
    Consumer<TableWriter> fill =
        writer -> {
          Consumer<Batch> count = batch -> addCounts(batch, plans.countColumn(), counted);
          noteRowsRead(plan, context.run(plan, scratch, count.andThen(writer::write)), fact);
        };
    Map<Long, List<Segment>> written = write(ScratchTables.viewPartitions(view, due), fill);

    IntPredicate isAllCounted = at -> counted[at] == fact.partitions().get(at).rowCount();
    boolean keysAreUnique = due.stream().anyMatch(isAllCounted) && keysAreUnique(plans);
    Map<Long, ViewPartition> viewPartitions = new HashMap<>();
    for (int at : due.stream().toArray()) {
      Partition leaf = fact.partitions().get(at);
      List<Segment> rows =
          written.getOrDefault((long) at, List.of()).stream()
              .map(each -> each.withColumns(each.columns().subList(0, each.columns().size() - 1)))
              .toList();
      viewPartitions.put(
          leaf.id(),
          ViewPartition.of(leaf, freshness.stamp(), keysAreUnique && isAllCounted.test(at), rows));
    }
    return viewPartitions;
  }

  private static void addCounts(Batch groups, int countColumn, long[] byLeaf) {
    long[] counts = ((LongVector) groups.column(countColumn)).values();
    long[] leaves = ((LongVector) groups.column(groups.columns().size() - 1)).values();
    for (int row = 0; row < groups.size(); row++) {
      byLeaf[(int) leaves[row]] += counts[row];
    }
  }

  private boolean keysAreUnique(ViewMaintenancePlans plans) {
    return plans
        .duplicateKeys(snapshot)
        .map(queries -> queries.stream().noneMatch(query -> context.hasRows(query, snapshot)))
        .orElse(false);
  }

  private void noteRowsRead(QueryPlan plan, ExecutionProfile profile, Table fact) {
    int[] positions = due.stream().toArray();
    for (Plan step : plan.root().flatten().toList()) {
      if (step instanceof Scan scan && scan.table().equals(ViewMaintenancePlans.LEAVES)) {
        for (ExecutionProfile.PartitionCounts leaf : profile.ofScan(scan).partitions()) {
          rowsRead.merge(
              fact.partitions().get(positions[leaf.position()]).id(), leaf.rowsRead(), Long::sum);
        }
      }
    }
  }

  private Map<Long, List<Segment>> write(Table target, Consumer<TableWriter> rows) {
    DataFiles files = context.transaction().files();
    try (PooledWriteResources resources = new PooledWriteResources(context.control(), files);
        TableWriter writer = new TableWriter(target, files, resources, null)) {
      rows.accept(writer);
      return writer.finish();
    }
  }

  private ViewMaintenancePlans plans() {
    return context.planner().maintenanceOf(view, snapshot);
  }
}
