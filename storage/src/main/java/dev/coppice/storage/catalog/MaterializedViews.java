package dev.coppice.storage.catalog;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The materialized views of a snapshot, by name. */
public final class MaterializedViews {
  public static final MaterializedViews NONE = new MaterializedViews(Map.of());

  private final Map<String, MaterializedView> views;

  /**
   * The last that was worked out for each, here or in an earlier catalog. The next starts from it.
   */
  private final Map<String, ViewFreshness> freshnessByView = new ConcurrentHashMap<>();

  private MaterializedViews(Map<String, MaterializedView> views) {
    this.views = views;
  }

  private MaterializedViews edited(Consumer<Map<String, MaterializedView>> edit) {
    MaterializedViews next = new MaterializedViews(Snapshot.edited(views, edit));
    next.freshnessByView.putAll(freshnessByView);
    next.freshnessByView.keySet().retainAll(next.views.keySet());
    return next;
  }

  /** In the order of their creation. */
  public Collection<MaterializedView> all() {
    return views.values();
  }

  public Optional<MaterializedView> find(String name) {
    return Optional.ofNullable(views.get(name));
  }

  public Optional<MaterializedView> findWithId(long id) {
    return views.values().stream().filter(view -> view.id() == id).findFirst();
  }

  ViewFreshness viewFreshnessOf(MaterializedView view, Snapshot snapshot) {
    ViewFreshness known = freshnessByView.get(view.name());
    if (known == null || !known.holdsFor(view, snapshot)) {
      known = new ViewFreshness(view, snapshot, known);
      freshnessByView.put(view.name(), known);
    }
    return known;
  }

  MaterializedViews with(MaterializedView view) {
    return edited(next -> next.put(view.name(), view));
  }

  MaterializedViews without(String name) {
    return edited(next -> next.remove(name));
  }

  /**
   * Throws if a view needs a table or a view, or with a column given, that column.
   *
   * @param action as in "drop table T"
   */
  public void requireUnneeded(String object, @Nullable String column, String action) {
    for (MaterializedView view : views.values()) {
      List<String> columns = view.layout().needs().get(object);
      if (columns != null && (column == null || columns.contains(column))) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE,
            "cannot %s: materialized view %s needs it; drop that first"
                .formatted(action, view.name()));
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MaterializedViews those && views.equals(those.views);
  }

  @Override
  public int hashCode() {
    return views.hashCode();
  }
}
