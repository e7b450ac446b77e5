package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewPartition;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Records that what a transaction did to a view's dimensions leaves some view partitions as they
 * are. It conflicts with nothing: a view partition that another has made meanwhile was not
 * examined, and goes stale.
 *
 * @param difference what the transaction has added to the stamp
 * @param viewPartitions ids
 */
public record KeepViewPartitions(long viewId, long difference, Set<Long> viewPartitions)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot
        .materialized()
        .findWithId(viewId)
        .map(view -> snapshot.with(carried(view)))
        .orElse(snapshot);
  }

  private MaterializedView carried(MaterializedView view) {
    Map<Long, ViewPartition> next = new HashMap<>(view.viewPartitions());
    next.replaceAll(
        (leaf, viewPartition) ->
            viewPartitions.contains(viewPartition.id())
                ? viewPartition.stampedOn(difference)
                : viewPartition);
    return view.withViewPartitions(view.refreshed(), next);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}
}
