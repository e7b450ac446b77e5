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
  record Subject(Table table, PartitionViews.@Nullable Piece piece) {
    List<Partition> leaves() {
      return piece == null ? table.partitions() : piece.leaves().of(table.partitions());
    }

    <T> @Nullable T ifPartition(Function<PartitionViews.Piece, T> getter) {
      return piece == null ? null : getter.apply(piece);
    }

    <T> @Nullable T ifSubpartition(Function<PartitionViews.Piece, T> getter) {
      return piece == null || !piece.isSubpartition() ? null : getter.apply(piece);
    }

    <T> @Nullable T ifGathered(Function<List<Partition>, T> getter) {
      return lastAnalyzed(leaves()) == null ? null : getter.apply(leaves());
    }
  }

  /** What is known of a column of a table. */
  record ColumnFacts(
      Table table, Column column, ColumnSummary summary, Optional<TableHistogram> histogram) {
    static ColumnFacts of(Table table, int position) {
      ColumnSummary summary = ColumnSummary.of(table, position);
      return new ColumnFacts(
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

  static final SystemView<Subject> TABLES =
      new SystemView<Subject>()
          .name("TABLE_NAME", row -> row.table().name())
          .text("PARTITION_NAME", row -> row.ifPartition(PartitionViews.Piece::partitionName))
          .count(
              "PARTITION_POSITION",
              row ->
                  row.ifPartition(piece -> row.table().map().parentOf(piece.leaves().from()) + 1))
          .text("SUBPARTITION_NAME", row -> row.ifSubpartition(piece -> piece.first().name()))
          .count("SUBPARTITION_POSITION", row -> row.ifSubpartition(piece -> piece.position() + 1))
          .text(
              "OBJECT_TYPE",
              row ->
                  row.piece() == null
                      ? "TABLE"
                      : row.piece().isSubpartition() ? "SUBPARTITION" : "PARTITION")
          .count("NUM_ROWS", row -> row.leaves().stream().mapToLong(Partition::rowCount).sum())
          .count("SAMPLE_SIZE", row -> sampleSize(row.leaves()))
          .column("LAST_ANALYZED", DataType.TIMESTAMP, row -> lastAnalyzed(row.leaves()))
          .text(
              "STALE_STATS",
              row ->
                  row.ifGathered(leaves -> Preference.isStale(row.table(), leaves) ? "YES" : "NO"))
          .count("CHANGED_ROWS", row -> row.ifGathered(Preference::changedRows));

  static final SystemView<ColumnFacts> COLUMNS =
      withColumnFacts(
          new SystemView<ColumnFacts>()
              .name("TABLE_NAME", row -> row.table().name())
              .text("COLUMN_NAME", row -> row.column().name()),
          Optional::of);

  private StatisticsViews() {}

  /** Adds the columns that tell of a column's values. They are NULL for the column of a view. */
  static <T> SystemView<T> withColumnFacts(
      SystemView<T> view, Function<T, Optional<ColumnFacts>> facts) {
    return view.count(
            "NUM_DISTINCT", row -> facts.apply(row).map(ColumnFacts::distinct).orElse(null))
        .text("LOW_VALUE", row -> facts.apply(row).map(each -> each.end(Range::low)).orElse(null))
        .text("HIGH_VALUE", row -> facts.apply(row).map(each -> each.end(Range::high)).orElse(null))
        .column(
            "DENSITY",
            DataType.DOUBLE,
            row ->
                facts
                    .apply(row)
                    .map(each -> each.distinct() == 0 ? 0 : 1 / (double) each.distinct())
                    .orElse(null))
        .count(
            "NUM_NULLS", row -> facts.apply(row).map(each -> each.summary().nulls()).orElse(null))
        .count(
            "NUM_BUCKETS",
            row ->
                facts
                    .apply(row)
                    .map(
                        each ->
                            each.histogram()
                                .map(merged -> merged.histogram().buckets().size())
                                .orElse(1))
                    .orElse(null))
        .count(
            "SAMPLE_SIZE",
            row ->
                facts
                    .apply(row)
                    .flatMap(ColumnFacts::histogram)
                    .map(TableHistogram::sampleRows)
                    .orElse(null))
        .column(
            "LAST_ANALYZED",
            DataType.TIMESTAMP,
            row ->
                facts.apply(row).map(each -> lastAnalyzed(each.table().partitions())).orElse(null))
        .text("HISTOGRAM", row -> facts.apply(row).map(ColumnFacts::kind).orElse(null));
  }

  /** Adds the columns that tell of the last gathering. */
  static <T> SystemView<T> withGathering(SystemView<T> view, Function<T, List<Partition>> leaves) {
    return view.count("SAMPLE_SIZE", row -> sampleSize(leaves.apply(row)))
        .column("LAST_ANALYZED", DataType.TIMESTAMP, row -> lastAnalyzed(leaves.apply(row)));
  }

  static List<Subject> subjects(SchemaContents schema) {
    return Stream.concat(
            schema.tables().stream().map(table -> new Subject(table, null)),
            Stream.concat(
                    PartitionViews.tablePartitions(schema).stream(),
                    PartitionViews.tableSubpartitions(schema).stream())
                .map(piece -> new Subject(piece.table(), piece)))
        .sorted(
            Comparator.comparing(subject -> subject.table().name(), DictionaryRelation.KEY_ORDER))
        .toList();
  }

  static List<ColumnFacts> columns(SchemaContents schema) {
    return schema.tables().stream()
        .flatMap(
            table ->
                IntStream.range(0, table.columns().size())
                    .mapToObj(at -> ColumnFacts.of(table, at)))
        .toList();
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
