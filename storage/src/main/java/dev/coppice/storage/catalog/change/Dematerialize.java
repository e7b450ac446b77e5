package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import java.util.stream.Stream;

/** Removes a materialized view's rows, which leaves a plain view. */
public record Dematerialize(String view) implements Change {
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
