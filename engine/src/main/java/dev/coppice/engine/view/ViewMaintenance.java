package dev.coppice.engine.view;

import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.MaterializedViewChange.PutViewPartitions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps materialized views up to date when a transaction that changed their tables commits. */
public final class ViewMaintenance {
  private ViewMaintenance() {}

  /** The views that a transaction has created or altered, or of whose tables it has changed one. */
  public static List<MaterializedView> viewsTouchedBy(Transaction transaction) {
    return touchedAmong(transaction.snapshot(), transaction);
  }

  /**
   * The views to catch up after a commit. Another transaction may have created one, or made it ON
   * COMMIT, since this one began.
   */
  public static List<MaterializedView> viewsOnCommit(Transaction committed, Snapshot followed) {
    return Stream.of(committed.snapshot(), followed)
        .flatMap(catalog -> touchedAmong(catalog, committed).stream())
        .filter(view -> view.policy().mode() == RefreshPolicy.Mode.COMMIT)
        .toList();
  }

  @SuppressWarnings("ReferenceEquality") // Snapshots share what is unchanged.
  private static List<MaterializedView> touchedAmong(Snapshot catalog, Transaction transaction) {
    Snapshot before = transaction.base();
    Snapshot after = transaction.snapshot();
    return catalog.materialized().all().stream()
        .filter(
            view ->
                before.materialized().find(view.name()).orElse(null)
                        != after.materialized().find(view.name()).orElse(null)
                    || view.layout().tables().stream()
                        .anyMatch(name -> before.tables().get(name) != after.tables().get(name)))
        .toList();
  }

  /** Adds the refreshes that are due to the transaction. */
  public static void beforeCommit(List<MaterializedView> views, RefreshContext context) {
    for (MaterializedView view : views) {
      if (context.planner().isOutdated(view, context.snapshot())) {
        // Renewing it could conflict with another writer, so that waits for the catching up.
        continue;
      }
      new DimensionChanges(context).keepUntouchedPartitions(view);
      if (isDue(view, context.snapshot())) {
        ViewRefresh.run(view.name(), false, context);
      } else if (!context.snapshot().viewFreshnessOf(view.name()).leftovers().isEmpty()) {
        context.transaction().apply(new PutViewPartitions(view.id(), null, Map.of()));
      }
    }
  }

  /** Refreshes those that were fresh in their transaction, but not together with another's rows. */
  public static void catchUp(List<MaterializedView> views, RefreshContext context) {
    for (MaterializedView view : views) {
      if (isDue(view, context.snapshot())) {
        ViewRefresh.run(view.name(), false, context);
      }
    }
  }

  /** A view that was created without rows waits for its first refresh. */
  private static boolean isDue(MaterializedView view, Snapshot snapshot) {
    return snapshot
        .materialized()
        .find(view.name())
        .filter(now -> now.policy().mode() == RefreshPolicy.Mode.COMMIT && now.refreshed() != null)
        .filter(now -> !snapshot.viewFreshnessOf(now.name()).isFresh())
        .isPresent();
  }
}
