package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Updates rows where they are: each of some segments gives way to a successor that has new files
 * for some columns, and shares all else with it. It conflicts as deleting the rows would.
 *
 * <p>It applies only to the very segments that it was made for. If others have merged or updated
 * one meanwhile, the transaction deletes and inserts its rows instead.
 *
 * @param updates by the id of the partition and the name of the segment's file
 */
public record UpdateColumns(String table, Map<Long, Map<String, Update>> updates)
    implements Change {
  /**
   * What becomes of one segment.
   *
   * @param rows those that were updated, which are alive
   * @param columns by position
   */
  public record Update(ImmutableRoaringBitmap rows, Map<Integer, SegmentColumn> columns) {
    /** The name of the successor's file. */
    public String successor() {
      return Segment.fileOfUpdated(columns).name();
    }
  }

  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    Map<Integer, Partition> changed = new HashMap<>();
    updates.forEach(
        (id, bySegment) ->
            changed.put(target.positionOfId(id), updated(target.partitionWithId(id), bySegment)));
    return snapshot.with(target.replacing(changed));
  }

  private Partition updated(Partition leaf, Map<String, Update> bySegment) {
    List<Segment> next = new ArrayList<>();
    long rows = 0;
    int found = 0;
    for (Segment segment : leaf.segments()) {
      Update update = bySegment.get(segment.file().name());
      next.add(update == null ? segment : segment.withUpdated(update.columns()));
      rows += update == null ? 0 : update.rows().getLongCardinality();
      found += update == null ? 0 : 1;
    }
    if (found < bySegment.size()) {
      throw new IllegalArgumentException("an update of a segment that table " + table + " lacks");
    }
    return leaf.withUpdatedRows(next, rows);
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    asDelete().checkConflicts(seen, newest);
  }

  /**
   * The names of those of its segments that others have merged or updated. Throws if they have
   * updated or deleted one of its rows.
   */
  public Set<String> displacedIn(Snapshot seen, Snapshot newest, SegmentHistory history) {
    Set<String> displaced = new HashSet<>();
    updates.values().forEach(bySegment -> displaced.addAll(bySegment.keySet()));
    asDelete()
        .renumbered(seen, newest, history)
        .rows()
        .values()
        .forEach(bySegment -> displaced.removeAll(bySegment.keySet()));
    return displaced;
  }

  private DeleteRows asDelete() {
    Map<Long, Map<String, ImmutableRoaringBitmap>> rows = new HashMap<>();
    updates.forEach(
        (id, bySegment) ->
            bySegment.forEach(
                (file, update) ->
                    rows.computeIfAbsent(id, unused -> new HashMap<>()).put(file, update.rows())));
    return new DeleteRows(table, rows);
  }

  @Override
  public Stream<DataFile> namedFiles() {
    return updates.values().stream()
        .flatMap(bySegment -> bySegment.values().stream())
        .flatMap(update -> update.columns().values().stream())
        .flatMap(
            column ->
                Stream.concat(
                    Stream.ofNullable(column.file()), Stream.ofNullable(column.indexFile())));
  }

  @Override
  public Stream<DataFile> releasedFiles(Snapshot before) {
    Table target = before.table(table);
    return updates.entrySet().stream()
        .flatMap(
            each -> {
              Partition leaf = target.partitionWithId(each.getKey());
              return SegmentLayouts.filesLeftOut(
                  leaf.files(), updated(leaf, each.getValue()).segments());
            });
  }
}
