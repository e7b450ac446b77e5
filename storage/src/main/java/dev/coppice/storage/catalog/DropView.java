package dev.coppice.storage.catalog;

/** Removes a view. */
public record DropView(String view) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    View dropped = snapshot.view(view);
    return snapshot.withViews(views -> views.remove(dropped.name()));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    if (!seen.findView(view).equals(newest.findView(view))) {
      throw Race.lost("dropped or replaced view " + view);
    }
  }
}
