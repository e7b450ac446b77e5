package dev.coppice.planner.estimate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.Column;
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

/** Sums the statistics of a table's segments, and keeps the sums while they are good enough. */
final class TableStatistics {
  /** A sketch can be off by 5% and more, so a column this near to unique is taken to be unique. */
  private static final double NEARLY_UNIQUE = 0.85;

  /** With more segments than this, summing again after each commit would outweigh planning. */
  private static final int MANY_SEGMENTS = 256;

  /** The share of such a table's rows that may come or go before it is summed again. */
  private static final double DRIFT = 0.01;

  /** By table or partition map. Weak keys go by identity, which spares hashing their contents. */
  private static final Cache<Object, Sums> SUMMED = CacheBuilder.newBuilder().weakKeys().build();

  private record Sums(List<Column> columns, long rows, Map<Integer, ColumnEstimate> byColumn) {
    Sums(Table table) {
      this(table.columns(), table.rowCount(), new ConcurrentHashMap<>());
    }

    boolean suit(Table table) {
      return columns.equals(table.columns()) && Math.abs(table.rowCount() - rows) <= DRIFT * rows;
    }
  }

  private TableStatistics() {}

  static ColumnEstimate column(Table table, int position) {
    if (position == Scan.ROW_ID) {
      return ColumnEstimate.ofDistinct((double) table.rowCount());
    }
    Object key = table.segments().size() > MANY_SEGMENTS ? table.map() : table;
    Sums sums = SUMMED.getIfPresent(key);
    if (sums == null || !sums.suit(table)) {
      sums = new Sums(table);
      SUMMED.put(key, sums);
    }
    return sums.byColumn().computeIfAbsent(position, unused -> sum(table, position));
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
