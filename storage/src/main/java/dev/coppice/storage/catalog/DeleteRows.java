package dev.coppice.storage.catalog;

import dev.coppice.storage.file.DataFile;
import java.util.Map;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Marks rows as deleted. A segment that is left with none goes, with its files. It conflicts with
 * whatever took rows out of the same partitions, but not with appends.
 *
 * @param rows the newly deleted rows, by the id of their partition and the name of their segment's
 *     file
 */
public record DeleteRows(String table, Map<Long, Map<String, ImmutableRoaringBitmap>> rows)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    if (target.partitions().stream().filter(this::touches).count() < rows.size()) {
      throw new IllegalArgumentException("rows of a partition that table " + table + " lacks");
    }
    return snapshot.with(
        target.withPartitions(target.partitions().stream().map(this::thinned).toList()));
  }

  private boolean touches(Partition partition) {
    return rows.containsKey(partition.id());
  }

  private Partition thinned(Partition partition) {
    return touches(partition)
        ? partition.withRows(
            partition.id(), marked(partition).filter(segment -> segment.liveRows() > 0).toList())
        : partition;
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
    Race race = Race.over(table, seen, newest);
    race.requireSameDefinition();
    race.requireNoRowsRemoved(this::touches);
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    return before.table(table).partitions().stream()
        .filter(this::touches)
        .flatMap(this::marked)
        .filter(segment -> segment.liveRows() == 0)
        .flatMap(Segment::files);
  }
}
