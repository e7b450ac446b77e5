package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.partition.PartitionBound;
import java.nio.ByteBuffer;
import java.util.List;

/** Parts of the catalog as bytes, for another process that runs the same version. */
public final class CatalogSerializer {
  private CatalogSerializer() {}

  /** What a writer needs of a table: all but its rows. */
  public static byte[] ofDefinition(Table table) {
    List<Partition> emptied =
        table.partitions().stream().map(leaf -> leaf.standingFor(List.of())).toList();
    return new BinaryEncoder()
        .item(table.withPartitions(emptied), CatalogCodec::writeTable)
        .toBytes();
  }

  public static Table toDefinition(byte[] bytes) {
    return CatalogCodec.readTable(decoder(bytes));
  }

  public static byte[] ofSegments(List<Segment> segments) {
    return new BinaryEncoder().item(segments, CatalogCodec::writeSegments).toBytes();
  }

  public static List<Segment> toSegments(byte[] bytes) {
    return CatalogCodec.readSegments(decoder(bytes));
  }

  public static byte[] ofBounds(List<PartitionBound> bounds) {
    return new BinaryEncoder().list(bounds, PartitionCodec::writeBound).toBytes();
  }

  public static List<PartitionBound> toBounds(byte[] bytes) {
    return decoder(bytes).list(PartitionCodec::readBound);
  }

  private static BinaryDecoder decoder(byte[] bytes) {
    return new BinaryDecoder(ByteBuffer.wrap(bytes));
  }
}
