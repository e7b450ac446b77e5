package dev.coppice.engine.dictionary;

import dev.coppice.engine.statistics.preference.Preference;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.statistics.ColumnSummary;
import dev.coppice.storage.statistics.TableHistogram;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of statistics. Only what is said of histograms depends on gathering. */
final class StatisticsViews {
  /** A table, or one of its partitions or subpartitions. */
  record Subject(Table table, PartitionViews.@Nullable Region region) {
    List<Partition> leaves() {
      return region == null ? table.partitions() : region.leafPartitions();
    }

    <T> @Nullable T ifGathered(Function<List<Partition>, T> getter) {
      return lastAnalyzed(leaves()) == null ? null : getter.apply(leaves());
    }
  }

  /** What is known of a column of a table. */
  record ColumnStatistics(
      Table table, Column column, ColumnSummary summary, Optional<TableHistogram> histogram) {
    static ColumnStatistics of(Table table, int position) {
      ColumnSummary summary = ColumnSummary.of(table, position);
      return new ColumnStatistics(
          table,
          table.columns().get(position),
          summary,
          TableHistogram.of(table, position, summary.distinct()));
    }

    long distinct() {
      return Math.round(
          histogram
              .filter(TableHistogram::isExact)
              .map(TableHistogram::distinct)
              .orElse(summary.distinct()));
    }

    @Nullable String end(Function<Range, @Nullable Object> which) {
      Object value = summary.range() == null ? null : which.apply(summary.range());
      return value == null ? null : Values.toText(Values.asDeclared(value, column.type()));
    }

    String kind() {
      return histogram
          .map(each -> each.histogram().isFrequency() ? "FREQUENCY" : "HYBRID")
          .orElse("NONE");
    }
  }

  /** The columns that describe a column's values. */
  static final SystemView<ColumnStatistics> VALUES =
      new SystemView<ColumnStatistics>()
          .count("NUM_DISTINCT", ColumnStatistics::distinct)
          .text("LOW_VALUE", row -> row.end(Range::low))
          .text("HIGH_VALUE", row -> row.end(Range::high))
          .column(
              "DENSITY",
              DataType.DOUBLE,
              row -> row.distinct() == 0 ? 0 : 1 / (double) row.distinct())
          .count("NUM_NULLS", row -> row.summary().nulls())
          .count(
              "NUM_BUCKETS",
              row -> row.histogram().map(each -> each.histogram().buckets().size()).orElse(1))
          .count("SAMPLE_SIZE", row -> row.histogram().map(TableHistogram::sampleRows).orElse(null))
          .column(
              "LAST_ANALYZED", DataType.TIMESTAMP, row -> lastAnalyzed(row.table().partitions()))
          .text("HISTOGRAM", ColumnStatistics::kind);

  /** The columns that describe the last gathering of some leaves. */
  static final SystemView<List<Partition>> GATHERING =
      new SystemView<List<Partition>>()
          .count("SAMPLE_SIZE", StatisticsViews::sampleSize)
          .column("LAST_ANALYZED", DataType.TIMESTAMP, StatisticsViews::lastAnalyzed);

  private static final SystemView<PartitionViews.Region> PLACE =
      new SystemView<PartitionViews.Region>()
          .text("PARTITION_NAME", PartitionViews.Region::partitionName)
          .count("PARTITION_POSITION", PartitionViews.Region::partitionNumber)
          .text("SUBPARTITION_NAME", row -> row.isSubpartition() ? row.first().name() : null)
          .count("SUBPARTITION_POSITION", row -> row.isSubpartition() ? row.position() + 1 : null);

  private StatisticsViews() {}

  static void defineIn(SystemViews views) {
    views
        .define("USER_TAB_STATISTICS", StatisticsViews::subjects)
        .name("TABLE_NAME", row -> row.table().name())
        .include(PLACE, Subject::region)
        .text(
            "OBJECT_TYPE",
            row ->
                row.region() == null
                    ? "TABLE"
                    : row.region().isSubpartition() ? "SUBPARTITION" : "PARTITION")
        .count("NUM_ROWS", row -> row.leaves().stream().mapToLong(Partition::rowCount).sum())
        .include(GATHERING, Subject::leaves)
        .text(
            "STALE_STATS",
            row -> row.ifGathered(leaves -> Preference.isStale(row.table(), leaves) ? "YES" : "NO"))
        .count("CHANGED_ROWS", row -> row.ifGathered(Preference::changedRows));

    views
        .define("USER_TAB_COL_STATISTICS", StatisticsViews::columns)
        .name("TABLE_NAME", row -> row.table().name())
        .text("COLUMN_NAME", row -> row.column().name())
        .include(VALUES);
  }

  private static Stream<Subject> subjects(DictionaryState dictionary) {
    Stream<PartitionViews.Region> regions =
        Stream.concat(
            PartitionViews.tablePartitions(dictionary),
            PartitionViews.tableSubpartitions(dictionary));
    return Stream.concat(
            dictionary.tables().map(table -> new Subject(table, null)),
            regions.map(region -> new Subject(region.table(), region)))
        .sorted(
            Comparator.comparing(subject -> subject.table().name(), DictionaryRelation.KEY_ORDER));
  }

  private static Stream<ColumnStatistics> columns(DictionaryState dictionary) {
    return dictionary
        .tables()
        .flatMap(
            table ->
                IntStream.range(0, table.columns().size())
                    .mapToObj(at -> ColumnStatistics.of(table, at)));
  }

  private static Stream<PartitionStatistics> gatheredOf(List<Partition> leaves) {
    return leaves.stream().flatMap(leaf -> Stream.ofNullable(leaf.gathered()));
  }

  private static @Nullable LocalDateTime lastAnalyzed(List<Partition> leaves) {
    return gatheredOf(leaves)
        .map(PartitionStatistics::time)
        .max(Comparator.naturalOrder())
        .orElse(null);
  }

  private static @Nullable Long sampleSize(List<Partition> leaves) {
    return gatheredOf(leaves)
        .map(
            each ->
                each.columns().values().stream()
                    .mapToLong(ColumnHistogram::sampleRows)
                    .max()
                    .orElse(0))
        .reduce(Long::sum)
        .orElse(null);
  }
}
