package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.MaterializedViews;
import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.KeyRanks;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The bytes of snapshots, tables and segments. Statistics, preferences, clusterings and
 * materialized views are not among them: a checkpoint lists those as changes, after the snapshot.
 */
final class CatalogCodec {
  /** In place of a slot: join zone maps come first, and then their column. */
  private static final int JOIN_ZONE_MAPS = Integer.MIN_VALUE;

  private CatalogCodec() {}

  static void writeSnapshot(BinaryEncoder out, Snapshot snapshot) {
    out.number(snapshot.version());
    out.texts(snapshot.schemas());
    out.list(snapshot.tables().values(), CatalogCodec::writeTable);
    out.list(snapshot.views().values(), DefinitionCodec::writeView);
    out.list(snapshot.sequences().values(), DefinitionCodec::writeSequence);
    out.map(snapshot.reserved(), BinaryEncoder::number, BinaryEncoder::number);
  }

  static Snapshot readSnapshot(BinaryDecoder in) {
    return new Snapshot(
        in.number(),
        Collections.unmodifiableSet(new LinkedHashSet<>(in.texts())),
        byName(in.list(CatalogCodec::readTable), Table::name),
        byName(in.list(DefinitionCodec::readView), View::name),
        byName(in.list(DefinitionCodec::readSequence), Sequence::name),
        Map.copyOf(in.map(BinaryDecoder::number, BinaryDecoder::number)),
        MaterializedViews.NONE);
  }

  private static <T> Map<String, T> byName(List<T> objects, Function<T, String> name) {
    Map<String, T> map = new LinkedHashMap<>();
    objects.forEach(object -> map.put(name.apply(object), object));
    return Collections.unmodifiableMap(map);
  }

  static void writeTable(BinaryEncoder out, Table table) {
    out.number(table.id());
    out.text(table.name());
    out.number(table.definitionVersion());
    out.list(table.columns(), DefinitionCodec::writeColumn);
    out.optional(table.partitioning(), PartitionCodec::writePartitioning);
    writeLeaves(out, table.partitions());
    out.list(table.indexes(), CatalogCodec::writeIndex);
    out.list(table.constraints(), DefinitionCodec::writeConstraint);
    out.optional(table.comment(), BinaryEncoder::text);
  }

  static Table readTable(BinaryDecoder in) {
    long id = in.number();
    String name = in.text();
    long version = in.number();
    TableDefinition start =
        TableDefinition.of(id, name, in.list(DefinitionCodec::readColumn))
            .withVersion(version)
            .withPartitioning(in.optional(PartitionCodec::readPartitioning));
    List<Partition> partitions = readLeaves(in);
    return new Table(
        start
            .withIndexes(in.list(CatalogCodec::readIndex))
            .withConstraints(in.list(DefinitionCodec::readConstraint))
            .withComment(in.optional(BinaryDecoder::text)),
        partitions);
  }

  static void writeIndex(BinaryEncoder out, Index index) {
    out.text(index.name()).list(index.columns(), BinaryEncoder::integer);
  }

  static Index readIndex(BinaryDecoder in) {
    return new Index(in.text(), in.list(BinaryDecoder::integer));
  }

  static void writeLeaves(BinaryEncoder out, List<Partition> leaves) {
    out.list(leaves, CatalogCodec::writePartition);
  }

  static List<Partition> readLeaves(BinaryDecoder in) {
    return in.list(CatalogCodec::readPartition);
  }

  private static void writePartition(BinaryEncoder out, Partition partition) {
    out.number(partition.id());
    out.text(partition.name());
    PartitionCodec.writeBound(out, partition.bound());
    out.optional(partition.parent(), PartitionCodec::writeHeader);
    out.number(partition.dataVersion());
    writeSegments(out, partition.segments());
  }

  private static Partition readPartition(BinaryDecoder in) {
    return new Partition(
        in.number(),
        in.text(),
        PartitionCodec.readBound(in),
        in.optional(PartitionCodec::readHeader),
        in.number(),
        readSegments(in),
        null);
  }

  static void writeSegments(BinaryEncoder out, List<Segment> segments) {
    out.list(segments, CatalogCodec::writeSegment);
  }

  static List<Segment> readSegments(BinaryDecoder in) {
    return in.list(CatalogCodec::readSegment);
  }

  private static void writeSegment(BinaryEncoder out, Segment segment) {
    writeFile(out, segment.file());
    out.number(segment.rowCount());
    out.list(segment.columns(), CatalogCodec::writeSegmentColumn);
    out.rows(segment.deleted());
  }

  private static Segment readSegment(BinaryDecoder in) {
    return new Segment(
        readFile(in), in.integer(), in.list(CatalogCodec::readSegmentColumn), in.rows());
  }

  /** Format 1 has no room for a column's file, so a slot below -1 says that one follows. */
  static void writeSegmentColumn(BinaryEncoder out, SegmentColumn column) {
    if (!column.joinZoneMaps().isEmpty()) {
      out.number(JOIN_ZONE_MAPS).list(column.joinZoneMaps(), CatalogCodec::writeJoinZoneMap);
    }
    DataFile file = column.file();
    out.number(file == null ? column.slot() : -2 - column.slot());
    writeZoneMap(out, column.statistics());
    out.optional(column.indexFile(), CatalogCodec::writeFile);
    out.optional(column.constant(), CatalogCodec::writeConstant);
    if (file != null) {
      writeFile(out, file);
    }
  }

  static SegmentColumn readSegmentColumn(BinaryDecoder in) {
    int slot = in.integer();
    if (slot == JOIN_ZONE_MAPS) {
      List<JoinZoneMap> maps = in.list(CatalogCodec::readJoinZoneMap);
      return readSegmentColumn(in).withJoinZoneMaps(maps);
    }
    return new SegmentColumn(
        slot < -1 ? -2 - slot : slot,
        readZoneMap(in),
        in.optional(CatalogCodec::readFile),
        in.optional(CatalogCodec::readConstant),
        slot < -1 ? readFile(in) : null,
        List.of());
  }

  private static void writeJoinZoneMap(BinaryEncoder out, JoinZoneMap map) {
    writeSegments(
        out.number(map.ranks().definition()).number(map.ranks().state()), map.ranks().segments());
    out.number(map.keyColumn());
    out.list(
        map.zones(),
        (same, zone) -> same.number(zone.least()).number(zone.greatest()).flag(zone.hasUnranked()));
  }

  private static JoinZoneMap readJoinZoneMap(BinaryDecoder in) {
    return new JoinZoneMap(
        new KeyRanks(in.number(), in.number(), readSegments(in)),
        in.integer(),
        in.list(same -> new JoinZoneMap.Zone(same.integer(), same.integer(), same.flag())));
  }

  private static void writeConstant(BinaryEncoder out, SegmentColumn.Constant constant) {
    DefinitionCodec.writeType(out, constant.type());
    out.optional(constant.value(), ValueCodec::write);
  }

  private static SegmentColumn.Constant readConstant(BinaryDecoder in) {
    return new SegmentColumn.Constant(DefinitionCodec.readType(in), in.optional(ValueCodec::read));
  }

  static void writeZoneMap(BinaryEncoder out, ZoneMap statistics) {
    out.optional(statistics.range(), CatalogCodec::writeRange);
    out.number(statistics.nullCount());
    out.number(statistics.scale());
    out.sparseBytes(statistics.distinct().toBytes());
  }

  static ZoneMap readZoneMap(BinaryDecoder in) {
    return new ZoneMap(
        in.optional(CatalogCodec::readRange),
        in.integer(),
        in.integer(),
        new DistinctSketch(in.sparseBytes()));
  }

  private static void writeRange(BinaryEncoder out, Range range) {
    out.optional(range.low(), ValueCodec::write);
    out.flag(range.includesLow());
    out.optional(range.high(), ValueCodec::write);
    out.flag(range.includesHigh());
  }

  private static Range readRange(BinaryDecoder in) {
    return new Range(
        in.optional(ValueCodec::read), in.flag(), in.optional(ValueCodec::read), in.flag());
  }

  static void writeFile(BinaryEncoder out, DataFile file) {
    out.text(file.name()).number(file.length()).number(file.footerChecksum());
  }

  static DataFile readFile(BinaryDecoder in) {
    return new DataFile(in.text(), in.number(), in.integer());
  }
}
