package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Creates or drops a view, or comments on one. */
public sealed interface ViewChange extends Change {
  /** Adds a view. */
  record CreateView(View view) implements ViewChange {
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

  /** Removes a view. */
  record DropView(String view) implements ViewChange {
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

  /** Replaces the comments on a view and on its columns. */
  record CommentView(String view, @Nullable String comment, Map<String, String> columnComments)
      implements ViewChange {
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
}
