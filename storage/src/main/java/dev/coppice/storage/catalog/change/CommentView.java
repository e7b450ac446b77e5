package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces the comments on a view and on its columns. */
public record CommentView(String view, @Nullable String comment, Map<String, String> columnComments)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    View commented = snapshot.view(view).withComments(comment, columnComments);
    return snapshot.withViews(views -> views.put(view, commented));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireSameView(view, seen, newest);
  }
}
