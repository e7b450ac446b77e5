package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import java.util.stream.Stream;

/** Makes a view a materialized one. */
public record Materialize(MaterializedView view) implements Change {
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
