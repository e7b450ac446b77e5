package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.file.DataFile;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a materialized view new partitions, and discards all that are not current, old or new. So
 * it conflicts with nothing: what others have overtaken is left out, and so is everything if they
 * have dropped the view.
 *
 * @param refreshed null to keep the record of the last refresh
 */
public record PutViewPartitions(
    long viewId,
    MaterializedView.@Nullable Refreshed refreshed,
    Map<Long, ViewPartition> viewPartitions)
    implements Change {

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
    Map<Long, ViewPartition> kept = viewFreshness.currentAmong(view.viewPartitions());
    kept.putAll(viewFreshness.currentAmong(viewPartitions));
    return view.withViewPartitions(refreshed == null ? view.refreshed() : refreshed, kept);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}

  @Override
  public Stream<DataFile> namedFiles() {
    return viewPartitions.values().stream().flatMap(ViewPartition::files);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    Optional<MaterializedView> view = before.materialized().findWithId(viewId);
    return SegmentLayouts.filesLeftOut(
        Stream.concat(
                view.stream().flatMap(MaterializedView::segments),
                viewPartitions.values().stream()
                    .flatMap(viewPartition -> viewPartition.segments().stream()))
            .toList(),
        view.stream().flatMap(old -> updated(old, before).segments()).toList());
  }
}
