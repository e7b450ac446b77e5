package dev.coppice.planner.view;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The state of a materialized view that a cached plan relies on. The plan is dropped when the view
 * goes from serving all partitions to some or none, or back. Which ones is decided at run time.
 *
 * @param magnitude grows with the number of stored rows
 */
public record ViewDependency(
    long id, boolean rewrites, boolean isBuilt, List<Boolean> serves, int magnitude) {

  /** For the views that a statement names, or whose tables it does. */
  public static List<ViewDependency> of(Set<String> names, Snapshot snapshot) {
    return bearingOn(names, snapshot)
        .map(view -> of(snapshot.viewFreshnessOf(view.name())))
        .toList();
  }

  static Stream<MaterializedView> bearingOn(Set<String> names, Snapshot snapshot) {
    return snapshot.materialized().all().stream()
        .filter(
            view ->
                names.contains(view.name())
                    || (view.layout().fact() == null
                        ? names.containsAll(view.layout().others())
                        : names.contains(view.layout().fact())));
  }

  private static ViewDependency of(ViewFreshness freshness) {
    MaterializedView view = freshness.view();
    return new ViewDependency(
        view.id(),
        view.policy().rewrites(),
        view.refreshed() != null,
        List.of(
            freshness.servesAll(false),
            freshness.servesAll(true),
            !freshness.current(false).isEmpty(),
            !freshness.current(true).isEmpty()),
        (Long.SIZE - Long.numberOfLeadingZeros(freshness.rowCount())) / 2);
  }
}
