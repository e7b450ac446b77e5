package dev.coppice.engine.view;

import dev.coppice.engine.runtime.spill.PooledWriteResources;
import dev.coppice.planner.plan.ExecutionProfile;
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
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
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
  private final RefreshContext shop;
  private final Snapshot snapshot;
  private final ViewFreshness viewFreshness;
  private final MaterializedView view;
  private final BitSet due;
  private final Map<Long, Long> rowsRead = new HashMap<>();

  private ViewRefresh(String name, boolean complete, RefreshContext shop) {
    this.shop = shop;
    snapshot = shop.snapshot();
    viewFreshness = snapshot.viewFreshnessOf(name);
    view = viewFreshness.view();
    due = viewFreshness.stale();
    if (complete) {
      due.or(viewFreshness.current(false));
    }
  }

  /**
   * Adds the refresh to the transaction.
   *
   * @param complete whether to compute the current view partitions again too
   * @return how many rows were read of each leaf of the fact table, by its id
   */
  public static Map<Long, Long> run(String name, boolean complete, RefreshContext shop) {
    MaterializedView old = shop.snapshot().materializedView(name);
    if (shop.planner().isOutdated(old, shop.snapshot())) {
      ViewLayout layout = shop.planner().renewedLayoutOf(old, shop.snapshot());
      shop.transaction().apply(new Dematerialize(name));
      shop.transaction()
          .apply(new Materialize(MaterializedView.unbuilt(name, layout, old.policy())));
    }
    ViewRefresh refresh = new ViewRefresh(name, complete, shop);
    try {
      // Damaged rows must not be stored under fresh checksums.
      return shop.transaction().files().verification().verifying(() -> refresh.run(complete));
    } catch (CoppiceException e) {
      throw e.at("refreshing materialized view " + name);
    }
  }

  private Map<Long, Long> run(boolean complete) {
    Table fact = viewFreshness.fact();
    Map<Long, ViewPartition> viewPartitions =
        due.isEmpty() ? Map.of() : fact == null ? whole() : viewPartitionsOf(fact);
    MaterializedView.Refreshed refreshed =
        new MaterializedView.Refreshed(
            LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MICROS),
            complete || fact == null || view.refreshed() == null);
    shop.transaction().apply(new PutViewPartitions(view.id(), refreshed, viewPartitions));
    return rowsRead;
  }

  private Map<Long, ViewPartition> whole() {
    QueryPlan plan = plans().wholeRows(snapshot);
    List<Segment> rows =
        write(
                viewFreshness.rows().holding(List.of()),
                writer -> shop.run(plan, snapshot, writer::write))
            .values()
            .stream()
            .flatMap(List::stream)
            .toList();
    return Map.of(
        ViewPartition.WHOLE,
        ViewPartition.of(viewFreshness.leaves().get(0), viewFreshness.stamp(), false, rows));
  }

  private Map<Long, ViewPartition> viewPartitionsOf(Table fact) {
    ViewMaintenancePlans plans = plans();
    Snapshot scratch = snapshot.with(ScratchTables.leaves(fact, due));
    QueryPlan plan = plans.viewPartitions(scratch);
    long[] counted = new long[fact.partitions().size()];
    Map<Long, List<Segment>> written =
        write(
            ScratchTables.viewPartitions(view, due),
            writer -> {
              ExecutionProfile profile =
                  shop.run(
                      plan,
                      scratch,
                      batch -> {
                        addCounts(batch, plans.countColumn(), counted);
                        writer.write(batch);
                      });
              noteRowsRead(plan, profile, fact);
            });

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
          ViewPartition.of(
              leaf, viewFreshness.stamp(), keysAreUnique && isAllCounted.test(at), rows));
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
        .map(queries -> queries.stream().noneMatch(query -> shop.hasRows(query, snapshot)))
        .orElse(false);
  }

  private void noteRowsRead(QueryPlan plan, ExecutionProfile profile, Table fact) {
    for (Plan step : plan.root().flatten().toList()) {
      if (step instanceof Scan scan && scan.table().equals(ViewMaintenancePlans.LEAVES)) {
        for (ExecutionProfile.PartitionCounts leaf : profile.ofScan(scan).partitions()) {
          rowsRead.merge(fact.partitions().get(leaf.position()).id(), leaf.rowsRead(), Long::sum);
        }
      }
    }
  }

  private Map<Long, List<Segment>> write(Table target, Consumer<TableWriter> rows) {
    DataFiles files = shop.transaction().files();
    try (PooledWriteResources resources = new PooledWriteResources(shop.control(), files);
        TableWriter writer = new TableWriter(target, files, resources, null)) {
      rows.accept(writer);
      return writer.finish();
    }
  }

  private ViewMaintenancePlans plans() {
    return shop.planner().maintenanceOf(view, snapshot);
  }
}
