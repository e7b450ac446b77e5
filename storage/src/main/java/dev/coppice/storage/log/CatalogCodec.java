package dev.coppice.storage.log;

import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.ColumnStatistics;
import dev.coppice.storage.catalog.DistinctSketch;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.SegmentColumn;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.set.Range;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The bytes of the catalog's records. Each is its fields, in the order of their declaration. */
final class CatalogCodec {
  private CatalogCodec() {}

  static void writeSnapshot(Encoder out, Snapshot snapshot) {
    out.number(snapshot.version());
    out.list(snapshot.tables().values(), CatalogCodec::writeTable);
  }

  static Snapshot readSnapshot(Decoder in) {
    long version = in.number();
    Map<String, Table> tables = new LinkedHashMap<>();
    in.list(CatalogCodec::readTable).forEach(table -> tables.put(table.name(), table));
    return new Snapshot(version, Collections.unmodifiableMap(tables));
  }

  static void writeTable(Encoder out, Table table) {
    out.number(table.id());
    out.text(table.name());
    out.number(table.definitionVersion());
    out.list(table.columns(), CatalogCodec::writeColumn);
    out.flag(table.isPartitioned());
    table.partitionKey().ifPresent(out::number);
    out.list(table.partitions(), CatalogCodec::writePartition);
    out.list(table.indexes(), CatalogCodec::writeIndex);
  }

  static Table readTable(Decoder in) {
    return new Table(
        in.number(),
        in.text(),
        in.number(),
        in.list(CatalogCodec::readColumn),
        in.flag() ? OptionalInt.of(in.integer()) : OptionalInt.empty(),
        in.list(CatalogCodec::readPartition),
        in.list(CatalogCodec::readIndex));
  }

  private static void writeColumn(Encoder out, Column column) {
    out.text(column.name());
    out.text(column.type().kind().name());
    out.number(column.type().precision());
    out.number(column.type().scale());
    out.flag(column.nullable());
  }

  private static Column readColumn(Decoder in) {
    return new Column(
        in.text(), new DataType(Kind.valueOf(in.text()), in.integer(), in.integer()), in.flag());
  }

  static void writeIndex(Encoder out, Index index) {
    out.text(index.name());
    out.list(index.columns(), Encoder::integer);
  }

  static Index readIndex(Decoder in) {
    return new Index(in.text(), in.list(Decoder::integer));
  }

  static void writePartition(Encoder out, Partition partition) {
    out.number(partition.id());
    out.text(partition.name());
    out.optional(partition.bound(), ValueCodec::write);
    out.number(partition.dataVersion());
    writeSegments(out, partition.segments());
  }

  static Partition readPartition(Decoder in) {
    return new Partition(
        in.number(), in.text(), in.optional(ValueCodec::read), in.number(), readSegments(in));
  }

  static void writeSegments(Encoder out, List<Segment> segments) {
    out.list(segments, CatalogCodec::writeSegment);
  }

  static List<Segment> readSegments(Decoder in) {
    return in.list(CatalogCodec::readSegment);
  }

  private static void writeSegment(Encoder out, Segment segment) {
    writeFile(out, segment.file());
    out.number(segment.rowCount());
    out.list(segment.columns(), CatalogCodec::writeSegmentColumn);
  }

  private static Segment readSegment(Decoder in) {
    return new Segment(readFile(in), in.integer(), in.list(CatalogCodec::readSegmentColumn));
  }

  private static void writeSegmentColumn(Encoder out, SegmentColumn column) {
    out.number(column.slot());
    writeStatistics(out, column.statistics());
    out.optional(column.indexFile(), CatalogCodec::writeFile);
  }

  private static SegmentColumn readSegmentColumn(Decoder in) {
    return new SegmentColumn(in.integer(), readStatistics(in), in.optional(CatalogCodec::readFile));
  }

  private static void writeStatistics(Encoder out, ColumnStatistics statistics) {
    out.optional(statistics.range(), CatalogCodec::writeRange);
    out.number(statistics.nullCount());
    out.number(statistics.scale());
    out.sparseBytes(statistics.distinct().toBytes());
  }

  private static ColumnStatistics readStatistics(Decoder in) {
    return new ColumnStatistics(
        in.optional(CatalogCodec::readRange),
        in.integer(),
        in.integer(),
        new DistinctSketch(in.sparseBytes()));
  }

  private static void writeRange(Encoder out, Range range) {
    out.optional(range.low(), ValueCodec::write);
    out.flag(range.includesLow());
    out.optional(range.high(), ValueCodec::write);
    out.flag(range.includesHigh());
  }

  private static Range readRange(Decoder in) {
    return new Range(
        in.optional(ValueCodec::read), in.flag(), in.optional(ValueCodec::read), in.flag());
  }

  static void writeFile(Encoder out, DataFile file) {
    out.text(file.name());
    out.number(file.length());
    out.number(file.footerChecksum());
  }

  static DataFile readFile(Decoder in) {
    return new DataFile(in.text(), in.number(), in.integer());
  }
}
