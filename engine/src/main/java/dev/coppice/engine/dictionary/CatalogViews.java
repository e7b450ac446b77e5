package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.DistinctSketch;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.file.DataFile;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of tables, partitions and indexes. Their counts are live, and need no gathering. */
final class CatalogViews {
  record PartitionOf(Table table, int position) {
    Partition partition() {
      return table.partitions().get(position);
    }
  }

  record IndexOf(Table table, Index index) {}

  static final SystemView<Table> TABLES =
      new SystemView<Table>()
          .name("TABLE_NAME", Table::name)
          .text("STATUS", table -> "VALID")
          .count("NUM_ROWS", Table::rowCount)
          .yesOrNo("PARTITIONED", Table::isPartitioned)
          .count("SEGMENT_COUNT", table -> table.segments().size())
          .count("BYTES", table -> bytesOf(table.segments()));

  static final SystemView<PartitionOf> PARTITIONS =
      new SystemView<PartitionOf>()
          .name("TABLE_NAME", row -> row.table().name())
          .text("PARTITION_NAME", row -> row.partition().name())
          .count("PARTITION_POSITION", row -> row.position() + 1)
          .text(
              "HIGH_VALUE",
              row -> row.partition().bound().toSql(row.table().map().level().scheme()))
          .count(
              "HIGH_VALUE_LENGTH",
              row ->
                  row.partition()
                      .bound()
                      .toSql(row.table().map().level().scheme())
                      .codePoints()
                      .count())
          .text("COMPOSITE", row -> "NO")
          .count("SUBPARTITION_COUNT", row -> 0)
          .count("NUM_ROWS", row -> row.partition().rowCount())
          .count("SEGMENT_COUNT", row -> row.partition().segments().size())
          .count("BYTES", row -> bytesOf(row.partition().segments()));

  static final SystemView<IndexOf> INDEXES =
      new SystemView<IndexOf>()
          .name("INDEX_NAME", row -> row.index().name())
          .text("INDEX_TYPE", row -> "BITMAP")
          .name("TABLE_NAME", row -> row.table().name())
          .text("UNIQUENESS", row -> row.table().isUnique(row.index()) ? "UNIQUE" : "NONUNIQUE")
          .text("STATUS", row -> row.table().isPartitioned() ? "N/A" : "VALID")
          .yesOrNo("PARTITIONED", row -> row.table().isPartitioned())
          .count("DISTINCT_KEYS", CatalogViews::distinctKeys)
          .count("NUM_ROWS", row -> row.table().rowCount())
          .count("BYTES", CatalogViews::indexBytes);

  private CatalogViews() {}

  static List<PartitionOf> partitions(SchemaContents schema) {
    return schema.tables().stream()
        .filter(Table::isPartitioned)
        .flatMap(
            table ->
                IntStream.range(0, table.partitions().size())
                    .mapToObj(position -> new PartitionOf(table, position)))
        .toList();
  }

  static List<IndexOf> indexes(SchemaContents schema) {
    return schema.tables().stream()
        .flatMap(table -> table.indexes().stream().map(index -> new IndexOf(table, index)))
        .toList();
  }

  private static long bytesOf(List<Segment> segments) {
    return segments.stream().mapToLong(segment -> segment.file().length()).sum();
  }

  private static long indexBytes(IndexOf row) {
    return row.table().segments().stream()
        .flatMap(segment -> row.index().columns().stream().map(segment::column))
        .flatMap(column -> Stream.ofNullable(column.indexFile()))
        .mapToLong(DataFile::length)
        .sum();
  }

  /** An estimate from the segments' sketches, which know nothing of combinations of columns. */
  private static @Nullable Long distinctKeys(IndexOf row) {
    if (row.index().columns().size() > 1) {
      return null;
    }
    int column = row.index().columns().get(0);
    List<DistinctSketch> sketches =
        row.table().segments().stream()
            .map(segment -> segment.column(column).statistics().distinct())
            .toList();
    return Math.min(row.table().rowCount(), Math.round(DistinctSketch.union(sketches).estimate()));
  }
}
