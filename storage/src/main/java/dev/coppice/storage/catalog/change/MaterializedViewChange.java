package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the stored rows of a materialized view, or how they are refreshed. */
public sealed interface MaterializedViewChange extends Change {
  /** Makes a view a materialized one. */
  record Materialize(MaterializedView view) implements MaterializedViewChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      snapshot.view(view.name());
      return snapshot.with(view);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      for (String name : view.layout().needs().keySet()) {
        if (seen.findTable(name).isPresent()) {
          ConflictCheck.over(name, seen, newest).requireSameColumns();
        } else {
          ConflictCheck.requireSameView(name, seen, newest);
        }
      }
    }

    @Override
    public Stream<DataFile> namedFiles() {
      return view.segments().flatMap(Segment::files);
    }
  }

  /** Removes a materialized view's rows, which leaves a plain view. */
  record Dematerialize(String view) implements MaterializedViewChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot.without(snapshot.materializedView(view));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireSameMaterializedView(view, seen, newest);
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      return before.materializedView(view).segments().flatMap(Segment::files);
    }
  }

  /** Changes when and how a materialized view is refreshed, and whether queries may use it. */
  record SetRefreshPolicy(String view, RefreshPolicy policy) implements MaterializedViewChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot.with(snapshot.materializedView(view).withPolicy(policy));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireSameMaterializedView(view, seen, newest);
      if (!seen.materializedView(view).policy().equals(newest.materializedView(view).policy())) {
        throw ConflictCheck.lost("altered materialized view " + view);
      }
    }
  }

  /**
   * Gives a materialized view new partitions, and discards all that are not current, old or new. So
   * it conflicts with nothing: what others have overtaken is left out, and so is everything if they
   * have dropped the view.
   *
   * @param refreshed null to keep the record of the last refresh
   */
  record PutViewPartitions(
      long viewId,
      MaterializedView.@Nullable Refreshed refreshed,
      Map<Long, ViewPartition> viewPartitions)
      implements MaterializedViewChange {

    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot
          .materialized()
          .findWithId(viewId)
          .map(view -> snapshot.with(updated(view, snapshot)))
          .orElse(snapshot);
    }

    private MaterializedView updated(MaterializedView view, Snapshot snapshot) {
      ViewFreshness viewFreshness = snapshot.viewFreshnessOf(view.name());
      return view.withViewPartitions(
          refreshed == null ? view.refreshed() : refreshed,
          viewFreshness.leftovers(),
          viewFreshness.currentAmong(viewPartitions));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {}

    @Override
    public Stream<DataFile> namedFiles() {
      return viewPartitions.values().stream().flatMap(ViewPartition::files);
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      MaterializedView view = before.materialized().findWithId(viewId).orElse(null);
      if (view == null) {
        return namedFiles();
      }
      ViewFreshness viewFreshness = before.viewFreshnessOf(view.name());
      Map<Long, ViewPartition> added = viewFreshness.currentAmong(viewPartitions);
      Stream<DataFile> replaced =
          Stream.concat(viewFreshness.leftovers().stream(), added.keySet().stream())
              .distinct()
              .flatMap(id -> Stream.ofNullable(view.viewPartitions().get(id)))
              .flatMap(ViewPartition::files);
      return SegmentLayouts.filesLeftOut(
          Stream.concat(replaced, namedFiles()),
          added.values().stream().flatMap(each -> each.segments().stream()).toList());
    }
  }

  /**
   * Records that some view partitions stay current, although a transaction has changed the
   * dimensions. It conflicts with nothing: a view partition that another has made meanwhile was not
   * examined, and goes stale.
   *
   * @param difference what the transaction has added to the stamp
   * @param viewPartitions ids
   */
  record KeepViewPartitions(long viewId, long difference, Set<Long> viewPartitions)
      implements MaterializedViewChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot
          .materialized()
          .findWithId(viewId)
          .map(view -> snapshot.with(restamped(view)))
          .orElse(snapshot);
    }

    private MaterializedView restamped(MaterializedView view) {
      Map<Long, ViewPartition> kept = new HashMap<>(view.viewPartitions());
      kept.values().removeIf(each -> !viewPartitions.contains(each.id()));
      kept.replaceAll((leaf, each) -> each.stampedOn(difference));
      return view.withViewPartitions(view.refreshed(), Set.of(), kept);
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {}
  }
}
