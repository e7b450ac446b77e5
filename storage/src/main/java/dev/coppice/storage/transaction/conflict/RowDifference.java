package dev.coppice.storage.transaction.conflict;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * How the rows of a table differ between two snapshots, as the live rows of some segments. A row
 * that was rewritten, as by a merge, may be in both lists.
 */
record RowDifference(List<Segment> arrived, List<Segment> left) {

  /** A table that was not there before had no rows. */
  static RowDifference between(@Nullable Table before, Table after) {
    if (before == null) {
      return new RowDifference(after.segments(), List.of());
    }
    Map<DataFile, Segment> arrived = new LinkedHashMap<>();
    inChangedLeaves(after, before).forEach(segment -> arrived.put(segment.file(), segment));
    List<Segment> left = new ArrayList<>();
    for (Segment old : inChangedLeaves(before, after)) {
      Segment now = arrived.remove(old.file());
      if (now == null) {
        left.add(old);
      } else if (now.liveRows() < old.liveRows()) {
        left.add(old.withDeleted(ImmutableRoaringBitmap.or(old.deleted(), now.liveRowNumbers())));
      }
    }
    return new RowDifference(List.copyOf(arrived.values()), left);
  }

  private static List<Segment> inChangedLeaves(Table table, Table other) {
    List<Segment> segments = new ArrayList<>();
    for (int at = 0; at < table.partitions().size(); at++) {
      Partition leaf = table.partitions().get(at);
      boolean inPlace =
          at < other.partitions().size() && other.partitions().get(at).id() == leaf.id();
      int inOther = inPlace ? at : other.positionOfId(leaf.id());
      if (inOther == Partitioner.NONE
          || other.partitions().get(inOther).dataVersion() != leaf.dataVersion()) {
        segments.addAll(leaf.segments());
      }
    }
    return segments;
  }
}
