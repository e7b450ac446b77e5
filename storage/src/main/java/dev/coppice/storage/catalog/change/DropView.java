package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;

/** Removes a view. */
public record DropView(String view) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    View dropped = snapshot.view(view);
    if (snapshot.materialized().find(view).isPresent()) {
      throw new CoppiceException(
          ErrorCode.OBJECT_IN_USE,
          "%s is a materialized view; use DROP MATERIALIZED VIEW".formatted(view));
    }
    snapshot.materialized().requireUnneeded(view, null, "drop, replace or rename view " + view);
    return snapshot.withViews(views -> views.remove(dropped.name()));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireSameView(view, seen, newest);
  }
}
