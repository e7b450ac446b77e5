package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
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
    return snapshot.with(Layouts.with(snapshot.table(table), partitionId, segments));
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
    return Layouts.filesLeftOut(Layouts.of(before.table(table), partitionId), segments);
  }
}
