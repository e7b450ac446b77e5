package dev.coppice.storage.write;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs automatic merges, and decides what they may take. */
public interface MergeHost {
  /** On the calling thread, within {@link MergePolicy#BUFFER_BYTES}. */
  MergeHost PLAIN = (description, files, merge) -> merge.apply(() -> MergePolicy.BUFFER_BYTES);

  /** Runs a merge that works on these files, and returns the segments that it wrote. */
  List<Segment> run(
      String description, DataFiles files, Function<WriteResources, List<Segment>> merge);

  /** Merges a run of a leaf in the order of the table's clustering, if it can and that is due. */
  default Optional<MergeSegments> cluster(
      String description,
      Snapshot snapshot,
      DataFiles files,
      Table table,
      long leafId,
      List<Segment> run) {
    return Optional.empty();
  }
}
