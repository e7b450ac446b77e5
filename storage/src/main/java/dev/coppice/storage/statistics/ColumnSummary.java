package dev.coppice.storage.statistics;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.Values;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the catalog knows of a column without any gathering.
 *
 * @param rows the live rows, exactly
 * @param nulls exact, unless a segment has both NULLs and deleted rows
 * @param distinct NULL aside; values that only deleted rows have may be counted
 * @param range encloses the values; null if there are none
 */
public record ColumnSummary(long rows, long nulls, double distinct, @Nullable Range range) {
  public static ColumnSummary of(Table table, int column) {
    long nulls = table.partitions().stream().mapToLong(leaf -> nullsOf(leaf, column)).sum();
    return of(
        table.partitions().stream().flatMap(leaf -> leaf.segments().stream()).toList(),
        column,
        nulls);
  }

  public static ColumnSummary of(List<Segment> segments, int column) {
    return of(segments, column, nullsOf(segments, column));
  }

  private static ColumnSummary of(List<Segment> segments, int column, long nulls) {
    List<ZoneMap> pieces =
        segments.stream().map(segment -> segment.column(column).statistics()).toList();
    long rows = segments.stream().mapToLong(Segment::liveRows).sum();
    double distinct =
        DistinctSketch.union(pieces.stream().map(ZoneMap::distinct).toList()).estimate();
    return new ColumnSummary(
        rows,
        nulls,
        Math.min(distinct, (double) (rows - nulls)),
        pieces.stream()
            .flatMap(piece -> Stream.ofNullable(piece.range()))
            .reduce(ColumnSummary::span)
            .orElse(null));
  }

  /** What a gather counted can be off only by the rows that have come or gone since. */
  private static long nullsOf(Partition leaf, int column) {
    long supposed = nullsOf(leaf.segments(), column);
    PartitionStatistics gathered = leaf.gathered();
    ColumnHistogram counted = gathered == null ? null : gathered.columns().get(column);
    if (gathered == null || counted == null || counted.sampleRows() != gathered.rows()) {
      return supposed;
    }
    long left = gathered.rowsLeftIn(leaf);
    long least = counted.histogram().nulls() - (gathered.rows() - left);
    long most = counted.histogram().nulls() + (leaf.rowCount() - left);
    return Math.max(least, Math.min(most, supposed));
  }

  /** Takes NULLs to be as frequent among the deleted rows as among the others. */
  private static long nullsOf(List<Segment> segments, int column) {
    long nulls = 0;
    for (Segment segment : segments) {
      int written = segment.column(column).statistics().nullCount();
      nulls += written == 0 ? 0 : (long) written * segment.liveRows() / segment.rowCount();
    }
    return nulls;
  }

  private static Range span(Range one, Range other) {
    Object low =
        one.low() == null || other.low() == null
            ? null
            : Collections.min(List.of(one.low(), other.low()), Values::compare);
    Object high =
        one.high() == null || other.high() == null
            ? null
            : Collections.max(List.of(one.high(), other.high()), Values::compare);
    return new Range(low, low != null, high, high != null);
  }
}
