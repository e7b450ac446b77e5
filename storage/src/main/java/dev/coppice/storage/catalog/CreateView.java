package dev.coppice.storage.catalog;

/** Adds a view. */
public record CreateView(View view) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    snapshot.requireFreeName(view.name());
    return snapshot.withViews(views -> views.put(view.name(), view));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race.requireFreeName(view.name(), newest);
  }
}
