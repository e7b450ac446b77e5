package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a last column, in which the rows that there are hold one value. No file is written.
 *
 * @param statistics those of a single row with the value
 */
public record AddColumn(
    String table, long definitionVersion, Column column, @Nullable Object value, ZoneMap statistics)
    implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    Table target = snapshot.table(table);
    Table next =
        target.withColumns(Stream.concat(target.columns().stream(), Stream.of(column)).toList());
    next.requireDistinctNames();
    return snapshot.with(next.withEachSegment(this::extended).atDefinition(definitionVersion));
  }

  private Segment extended(Segment segment) {
    ZoneMap ofAllRows =
        new ZoneMap(
            statistics.range(),
            value == null ? segment.rowCount() : 0,
            statistics.scale(),
            statistics.distinct());
    SegmentColumn added =
        new SegmentColumn(-1, ofAllRows, null, new SegmentColumn.Constant(column.type(), value));
    return segment.withColumns(
        Stream.concat(segment.columns().stream(), Stream.of(added)).toList());
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    ConflictCheck.requireUntouched(table, seen, newest);
  }
}
