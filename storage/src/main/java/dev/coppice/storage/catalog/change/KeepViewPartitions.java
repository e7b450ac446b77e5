package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Records that what a transaction did to a view's dimensions leaves some shares as they are. It
 * conflicts with nothing: a share that another has made meanwhile was not examined, and goes stale.
 *
 * @param difference what the transaction has added to the stamp
 * @param shares ids
 */
public record KeepViewPartitions(long viewId, long difference, Set<Long> shares) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot
        .materialized()
        .findWithId(viewId)
        .map(view -> snapshot.with(carried(view)))
        .orElse(snapshot);
  }

  private MaterializedView carried(MaterializedView view) {
    Map<Long, ViewPartition> next = new HashMap<>(view.shares());
    next.replaceAll(
        (leaf, share) -> shares.contains(share.id()) ? share.stampedOn(difference) : share);
    return view.withShares(view.refreshed(), next);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}
}
