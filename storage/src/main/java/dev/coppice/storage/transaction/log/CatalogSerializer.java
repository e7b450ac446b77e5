package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.segment.Segment;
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
    BinaryEncoder out = new BinaryEncoder();
    CatalogCodec.writeTable(
        out,
        table.withPartitions(
            table.partitions().stream().map(leaf -> leaf.standingFor(List.of())).toList()));
    return out.toBytes();
  }

  public static Table toDefinition(byte[] parcel) {
    return CatalogCodec.readTable(decoder(parcel));
  }

  public static byte[] ofSegments(List<Segment> segments) {
    BinaryEncoder out = new BinaryEncoder();
    CatalogCodec.writeSegments(out, segments);
    return out.toBytes();
  }

  public static List<Segment> toSegments(byte[] parcel) {
    return CatalogCodec.readSegments(decoder(parcel));
  }

  public static byte[] ofBounds(List<PartitionBound> bounds) {
    BinaryEncoder out = new BinaryEncoder();
    out.list(bounds, PartitionCodec::writeBound);
    return out.toBytes();
  }

  public static List<PartitionBound> toBounds(byte[] parcel) {
    return decoder(parcel).list(PartitionCodec::readBound);
  }

  private static BinaryDecoder decoder(byte[] parcel) {
    return new BinaryDecoder(ByteBuffer.wrap(parcel));
  }
}
