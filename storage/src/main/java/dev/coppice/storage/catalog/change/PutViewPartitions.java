package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.file.DataFile;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a materialized view new shares, and discards all that are not current, old or new. So it
 * conflicts with nothing: what others have overtaken is left out, and so is everything if they have
 * dropped the view.
 *
 * @param refreshed null to keep the record of the last refresh
 */
public record PutViewPartitions(
    long viewId, MaterializedView.@Nullable Refreshed refreshed, Map<Long, ViewPartition> shares)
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
    ViewFreshness coverage = snapshot.coverageOf(view.name());
    Map<Long, ViewPartition> kept = coverage.currentAmong(view.shares());
    kept.putAll(coverage.currentAmong(shares));
    return view.withShares(refreshed == null ? view.refreshed() : refreshed, kept);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}

  @Override
  public Stream<DataFile> namedFiles() {
    return shares.values().stream().flatMap(ViewPartition::files);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    Optional<MaterializedView> view = before.materialized().findWithId(viewId);
    return SegmentLayouts.filesLeftOut(
        Stream.concat(
                view.stream().flatMap(MaterializedView::segments),
                shares.values().stream().flatMap(share -> share.segments().stream()))
            .toList(),
        view.stream().flatMap(old -> updated(old, before).segments()).toList());
  }
}
