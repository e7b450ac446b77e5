package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.change.StatisticsChange.SetStatistics;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.Partitioner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Finds and replaces the segments of a partition, for changes that keep its rows. */
public final class SegmentLayouts {
  private SegmentLayouts() {}

  /** Empty if the table has no such leaf. */
  public static List<Segment> of(Table table, long leafId) {
    int position = table.positionOfId(leafId);
    return position == Partitioner.NONE ? List.of() : table.partitions().get(position).segments();
  }

  /**
   * The changes that put the same rows, in any order, in place of those of some leaves. They delete
   * and append as an UPDATE does, so that others may add rows to the leaves meanwhile.
   *
   * @param segments by the id of their leaf
   */
  public static List<Change> rewriting(Table table, Map<Long, List<Segment>> segments) {
    Map<Integer, ImmutableRoaringBitmap> old = new HashMap<>();
    Map<Long, Optional<PartitionStatistics>> histograms = new HashMap<>();
    for (long id : segments.keySet()) {
      int position = table.positionOfId(id);
      Partition leaf = table.partitions().get(position);
      int place = table.firstSegmentOf(position);
      for (Segment segment : leaf.segments()) {
        old.put(place++, segment.liveRowNumbers());
      }
      if (leaf.gathered() != null) {
        // Each row goes and comes, which must not make them any more stale.
        histograms.put(id, Optional.of(leaf.gathered().shiftedBy(2 * leaf.rowCount())));
      }
    }
    return List.of(
        Change.deleteRows(table, old),
        new AppendRows(table.name(), segments),
        SetStatistics.of(table, histograms));
  }

  static Table with(Table table, long leafId, List<Segment> segments) {
    int position = table.positionOfId(leafId);
    return table.replacing(
        Map.of(position, table.partitions().get(position).withSegments(segments)));
  }

  static Stream<DataFile> filesLeftOut(Stream<DataFile> before, List<Segment> after) {
    Set<DataFile> kept = after.stream().flatMap(Segment::files).collect(Collectors.toSet());
    return before.filter(file -> !kept.contains(file));
  }
}
