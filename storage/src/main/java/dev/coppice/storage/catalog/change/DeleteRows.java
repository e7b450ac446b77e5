package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Marks rows as deleted. A segment that is left with none goes, with its files. It conflicts with
 * whatever took out the same rows, or replaced their partitions.
 *
 * @param rows the newly deleted rows, by the id of their partition and the name of their segment's
 *     file
 */
public record DeleteRows(String table, Map<Long, Map<String, ImmutableRoaringBitmap>> rows)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    Map<Integer, Partition> thinned = new HashMap<>();
    for (Partition leaf : touchedIn(target)) {
      List<Segment> left = marked(leaf).filter(segment -> segment.liveRows() > 0).toList();
      thinned.put(target.positionOfId(leaf.id()), leaf.withRows(leaf.id(), left));
    }
    return snapshot.with(target.replacing(thinned));
  }

  private List<Partition> touchedIn(Table target) {
    List<Partition> touched = new ArrayList<>();
    for (long id : rows.keySet()) {
      int position = target.positionOfId(id);
      if (position == Partitioner.NONE) {
        throw new IllegalArgumentException("rows of a partition that table " + table + " lacks");
      }
      touched.add(target.partitions().get(position));
    }
    return touched;
  }

  private Stream<Segment> marked(Partition partition) {
    Map<String, ImmutableRoaringBitmap> bySegment = rows.getOrDefault(partition.id(), Map.of());
    return partition.segments().stream()
        .map(
            segment -> {
              ImmutableRoaringBitmap gone = bySegment.get(segment.file().name());
              return gone == null ? segment : segment.withoutRows(gone);
            });
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    conflicts.requireSameColumns();
    conflicts.requirePartitions(rows.keySet());
  }

  /**
   * The same rows, in the segments that have them now. Throws if another has changed one of them.
   */
  public DeleteRows renumbered(Snapshot seen, Snapshot newest, SegmentHistory history) {
    ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
    Map<Long, Map<String, ImmutableRoaringBitmap>> next = new HashMap<>();
    for (Partition now : touchedIn(conflicts.newest())) {
      Partition then = conflicts.seen().partitionWithId(now.id());
      Map<String, ImmutableRoaringBitmap> own = rows.getOrDefault(now.id(), Map.of());
      next.put(
          now.id(),
          now.rowsRemovedSince(then) == 0 && !conflicts.newest().wasEverClustered()
              ? RowRemapping.of(own, then.segments(), now.segments())
              : RowRemapping.through(history, own, now.segments())
                  .orElseThrow(
                      () ->
                          ConflictCheck.lost(
                              "updated or deleted the same row of " + conflicts.describe(then))));
    }
    return new DeleteRows(table, next);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return touchedIn(before.table(table)).stream()
        .flatMap(this::marked)
        .filter(segment -> segment.liveRows() == 0)
        .flatMap(Segment::files);
  }
}
