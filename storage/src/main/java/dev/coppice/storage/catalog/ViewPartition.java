package dev.coppice.storage.catalog;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.RandomIds;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows that a materialized view has made of one leaf of its fact table, and the state of the
 * data that they came from. A view without a fact table has a single view partition.
 *
 * @param dataVersion that of the leaf
 * @param stamp that of the view's other tables
 * @param lossless whether each row of the leaf was counted exactly once, and met at most one row of
 *     each dimension. Such a view partition also serves queries that leave dimensions out.
 */
public record ViewPartition(
    long id, long dataVersion, long stamp, boolean lossless, List<Segment> segments) {
  /** The key of the single view partition. */
  public static final long WHOLE = 0;

  /** One with a new id, made of a leaf as it is now. */
  public static ViewPartition of(
      Partition leaf, long stamp, boolean lossless, List<Segment> segments) {
    return new ViewPartition(
        RandomIds.next(), leaf.dataVersion(), stamp, lossless, List.copyOf(segments));
  }

  public ViewPartition stampedOn(long difference) {
    return new ViewPartition(id, dataVersion, stamp + difference, lossless, segments);
  }

  public Stream<DataFile> files() {
    return segments.stream().flatMap(Segment::files);
  }
}
