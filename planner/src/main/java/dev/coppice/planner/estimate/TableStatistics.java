package dev.coppice.planner.estimate;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.statistics.ColumnSummary;
import dev.coppice.storage.statistics.TableHistogram;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Sums the statistics of a table's segments, and keeps the sums while they are good enough. */
final class TableStatistics {
  /** A sketch can be off by 5% and more, so a column this near to unique is taken to be unique. */
  private static final double NEARLY_UNIQUE = 0.85;

  /** With more segments than this, summing again after each commit would outweigh planning. */
  private static final int MANY_SEGMENTS = 32;

  /** The fraction of such a table's rows that may come or go before it is summed again. */
  private static final double DRIFT = 0.01;

  /** By table or partition map. Weak keys go by identity, which spares hashing their contents. */
  private static final Cache<Object, Sums> SUMMED = CacheBuilder.newBuilder().weakKeys().build();

  private record Sums(
      List<Column> columns,
      long rows,
      long gatheredStamp,
      Map<Integer, ColumnEstimate> byColumn,
      Map<Integer, Optional<ColumnDistribution>> distributions) {
    Sums(Table table) {
      this(
          table.columns(),
          table.rowCount(),
          table.gatheredStamp(),
          new ConcurrentHashMap<>(),
          new ConcurrentHashMap<>());
    }

    boolean suit(Table table) {
      return columns.equals(table.columns())
          && gatheredStamp == table.gatheredStamp()
          && Math.abs(table.rowCount() - rows) <= DRIFT * rows;
    }
  }

  private TableStatistics() {}

  static ColumnEstimate column(Table table, int position) {
    if (position == Scan.ROW_ID) {
      return ColumnEstimate.ofDistinct((double) table.rowCount());
    }
    Sums sums = sumsOf(table);
    ColumnEstimate even =
        sums.byColumn()
            .computeIfAbsent(position, unused -> estimateOf(ColumnSummary.of(table, position)));
    return table.gatheredStamp() == 0
        ? even
        : even.withHistogram(
            () ->
                sums.distributions()
                    .computeIfAbsent(position, unused -> distributionOf(table, position, even)));
  }

  private static Sums sumsOf(Table table) {
    Object key = table.segments().size() > MANY_SEGMENTS ? table.map() : table;
    Sums sums = SUMMED.getIfPresent(key);
    if (sums == null || !sums.suit(table)) {
      sums = new Sums(table);
      SUMMED.put(key, sums);
    }
    return sums;
  }

  private static ColumnEstimate estimateOf(ColumnSummary summary) {
    double values = (double) (summary.rows() - summary.nulls());
    return new ColumnEstimate(
        summary.distinct() >= NEARLY_UNIQUE * values ? values : summary.distinct(),
        (double) summary.nulls() / (double) Math.max(1, summary.rows()),
        summary.range());
  }

  private static Optional<ColumnDistribution> distributionOf(
      Table table, int position, ColumnEstimate even) {
    return TableHistogram.of(table, position, even.distinct())
        .map(
            gathered ->
                new ColumnDistribution(
                    table.columns().get(position).type(),
                    gathered,
                    estimateOf(ColumnSummary.of(gathered.rest(), position))));
  }
}
