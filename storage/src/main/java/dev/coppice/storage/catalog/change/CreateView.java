package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;

/** Adds a view. */
public record CreateView(View view) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    snapshot.requireFreeName(view.name());
    return snapshot.withViews(views -> views.put(view.name(), view));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireFreeName(view.name(), newest);
  }
}
