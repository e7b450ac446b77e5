package dev.coppice.planner.plan.scan;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a scan reads. {@code PartitionSelector} turns this into partitions when the plan runs, so a
 * cached plan stays right as they change.
 *
 * @param alias the name that the query, and so a hint, calls the table by
 * @param partition the one partition that the query names, if it does
 * @param viewSplit present if it reads a materialized view, or the partitions that one does not
 *     serve
 */
public record ScanSource(
    String table, String alias, @Nullable PartitionRef partition, @Nullable ViewSplit viewSplit) {
  public static ScanSource ofTable(String table, String alias, @Nullable PartitionRef partition) {
    return new ScanSource(table, alias, partition, null);
  }

  public boolean readsView() {
    return viewSplit != null && viewSplit.side() != ViewSplit.Side.FACT;
  }

  /** The table, or the current rows of the materialized view. */
  public Table tableIn(Snapshot snapshot) {
    return readsView() ? snapshot.viewFreshnessOf(table).rows() : snapshot.table(table);
  }
}
