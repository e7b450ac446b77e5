package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Snapshot;

/** Changes when and how a materialized view is refreshed, and whether queries may use it. */
public record SetRefreshPolicy(String view, RefreshPolicy policy) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    MaterializedView old = snapshot.materializedView(view);
    return snapshot.with(
        new MaterializedView(
            old.id(), view, old.layout(), policy, old.refreshed(), old.viewPartitions()));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireSameMaterializedView(view, seen, newest);
    if (!seen.materializedView(view).policy().equals(newest.materializedView(view).policy())) {
      throw ConflictCheck.lost("altered materialized view " + view);
    }
  }
}
