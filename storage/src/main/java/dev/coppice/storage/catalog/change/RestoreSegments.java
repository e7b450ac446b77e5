package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.transaction.conflict.Rebase;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes back the merges of a partition whose rows have not changed since. Only {@link Rebase} makes
 * one, for a transaction whose pin has kept the older files.
 */
public record RestoreSegments(String table, long partitionId, List<Segment> segments)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot.with(SegmentLayouts.with(snapshot.table(table), partitionId, segments));
  }

  /** It is made under the commit lock, for the newest snapshot. */
  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {}

  @Override
  public Stream<DataFile> namedFiles() {
    return segments.stream().flatMap(Segment::files);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return SegmentLayouts.filesLeftOut(
        SegmentLayouts.of(before.table(table), partitionId), segments);
  }
}
