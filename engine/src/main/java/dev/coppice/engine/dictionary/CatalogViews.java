package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.statistics.ColumnSummary;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of tables and indexes. Their counts are live, and need no gathering. */
final class CatalogViews {
  record IndexOf(Table table, Index index) {}

  record IndexColumn(IndexOf of, int position) {}

  private CatalogViews() {}

  static void defineIn(SystemViews views) {

    views
        .define("USER_TABLES", DictionaryState::tables)
        .name("TABLE_NAME", Table::name)
        .text("STATUS", table -> "VALID")
        .count("NUM_ROWS", Table::rowCount)
        .yesOrNo("PARTITIONED", Table::isPartitioned)
        .count("SEGMENT_COUNT", table -> table.segments().size())
        .count("BYTES", table -> bytesOf(table.segments()))
        .include(StatisticsViews.GATHERING, Table::partitions)
        .yesOrNo("CLUSTERING", table -> table.clustering().isPresent());

    views
        .define("USER_INDEXES", CatalogViews::indexes)
        .name("INDEX_NAME", row -> row.index().name())
        .text("INDEX_TYPE", row -> "BITMAP")
        .name("TABLE_NAME", row -> row.table().name())
        .text("UNIQUENESS", row -> row.table().isUnique(row.index()) ? "UNIQUE" : "NONUNIQUE")
        .text("STATUS", row -> row.table().isPartitioned() ? "N/A" : "VALID")
        .yesOrNo("PARTITIONED", row -> row.table().isPartitioned())
        .count("DISTINCT_KEYS", row -> distinctKeys(row.index(), row.table().segments()))
        .count("NUM_ROWS", row -> row.table().rowCount())
        .count(
            "BYTES",
            row ->
                filesOf(row.index(), row.table().segments()).stream()
                    .mapToLong(DataFile::length)
                    .sum());

    views
        .define("USER_IND_COLUMNS", CatalogViews::indexColumns)
        .name("INDEX_NAME", row -> row.of().index().name())
        .name("TABLE_NAME", row -> row.of().table().name())
        .text(
            "COLUMN_NAME",
            row -> row.of().table().columnNames(row.of().index().columns()).get(row.position()))
        .count("COLUMN_POSITION", row -> row.position() + 1)
        .text("DESCEND", row -> "ASC");
  }

  private static Stream<IndexOf> indexes(DictionaryState dictionary) {
    return dictionary
        .tables()
        .flatMap(table -> table.indexes().stream().map(index -> new IndexOf(table, index)));
  }

  private static Stream<IndexColumn> indexColumns(DictionaryState dictionary) {
    return indexes(dictionary)
        .flatMap(
            of ->
                IntStream.range(0, of.index().columns().size())
                    .mapToObj(at -> new IndexColumn(of, at)));
  }

  static long bytesOf(List<Segment> segments) {
    return segments.stream().mapToLong(Segment::bytes).sum();
  }

  static List<DataFile> filesOf(Index index, List<Segment> segments) {
    return segments.stream()
        .flatMap(segment -> index.columns().stream().map(segment::column))
        .flatMap(column -> Stream.ofNullable(column.indexFile()))
        .toList();
  }

  /** An estimate from the segments' sketches, which know nothing of combinations of columns. */
  static @Nullable Long distinctKeys(Index index, List<Segment> segments) {
    if (index.columns().size() > 1) {
      return null;
    }
    return Math.round(ColumnSummary.of(segments, index.columns().get(0)).distinct());
  }
}
