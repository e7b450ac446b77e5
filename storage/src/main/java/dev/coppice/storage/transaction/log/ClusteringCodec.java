package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import java.nio.IntBuffer;

/** The bytes of a table's clustering, and of the order of a merge that follows it. */
final class ClusteringCodec {
  private ClusteringCodec() {}

  static void writeClustering(BinaryEncoder out, Clustering clustering) {
    out.list(clustering.groups(), ClusteringCodec::writeGroup);
    out.flag(clustering.interleaved());
    out.flag(clustering.onLoad());
    out.flag(clustering.onMovement());
    out.flag(clustering.zoneMaps());
  }

  static Clustering readClustering(BinaryDecoder in) {
    return new Clustering(
        in.list(ClusteringCodec::readGroup), in.flag(), in.flag(), in.flag(), in.flag());
  }

  private static void writeGroup(BinaryEncoder out, Clustering.Group group) {
    out.text(group.table()).texts(group.columns());
    out.list(group.keys(), (same, key) -> same.text(key.fact()).text(key.dimension()));
  }

  private static Clustering.Group readGroup(BinaryDecoder in) {
    return new Clustering.Group(
        in.text(), in.texts(), in.list(same -> new Clustering.KeyPair(same.text(), same.text())));
  }

  /** As differences, since rows that tie stay in order. */
  static void writeOrder(BinaryEncoder out, IntBuffer order) {
    out.number(order.limit());
    for (int at = 0; at < order.limit(); at++) {
      out.integer(order.get(at) - (at == 0 ? 0 : order.get(at - 1)));
    }
  }

  static IntBuffer readOrder(BinaryDecoder in) {
    int[] order = new int[in.integer()];
    for (int at = 0; at < order.length; at++) {
      order[at] = in.integer() + (at == 0 ? 0 : order[at - 1]);
    }
    return IntBuffer.wrap(order);
  }
}
