package dev.coppice.planner.estimate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.ColumnStatistics;
import dev.coppice.storage.catalog.DistinctSketch;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.set.Range;
import dev.coppice.storage.type.Values;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Sums the statistics of a table's segments, once for each version of the table and column. */
final class TableStatistics {
  /** A sketch can be off by 5% and more, so a column this near to unique is taken to be unique. */
  private static final double NEARLY_UNIQUE = 0.85;

  /** Weak keys are compared by identity, which spares hashing thousands of segments. */
  private static final Cache<Table, Map<Integer, ColumnEstimate>> SUMMED =
      CacheBuilder.newBuilder().weakKeys().build();

  private TableStatistics() {}

  static ColumnEstimate column(Table table, int position) {
    if (position == Scan.ROW_ID) {
      return ColumnEstimate.ofDistinct((double) table.rowCount());
    }
    return SUMMED
        .asMap()
        .computeIfAbsent(table, unused -> new ConcurrentHashMap<>())
        .computeIfAbsent(position, unused -> sum(table, position));
  }

  private static ColumnEstimate sum(Table table, int position) {
    List<ColumnStatistics> pieces =
        table.segments().stream().map(segment -> segment.column(position).statistics()).toList();
    // The statistics count deleted rows too.
    double rows = table.segments().stream().mapToDouble(Segment::rowCount).sum();
    double nulls = pieces.stream().mapToDouble(ColumnStatistics::nullCount).sum();
    double distinct =
        DistinctSketch.union(pieces.stream().map(ColumnStatistics::distinct).toList()).estimate();
    return new ColumnEstimate(
        distinct >= NEARLY_UNIQUE * (rows - nulls) ? rows - nulls : distinct,
        nulls / Math.max(1, rows),
        pieces.stream()
            .flatMap(piece -> Stream.ofNullable(piece.range()))
            .reduce(TableStatistics::span)
            .orElse(null));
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
