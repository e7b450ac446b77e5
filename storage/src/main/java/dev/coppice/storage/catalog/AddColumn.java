package dev.coppice.storage.catalog;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds a last column, in which the rows that there are hold one value. No file is written.
 *
 * @param statistics those of a single row with the value
 */
public record AddColumn(
    String table,
    long definitionVersion,
    Column column,
    @Nullable Object value,
    ColumnStatistics statistics)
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
    ColumnStatistics ofAllRows =
        new ColumnStatistics(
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
    Race.requireUntouched(table, seen, newest);
  }
}
