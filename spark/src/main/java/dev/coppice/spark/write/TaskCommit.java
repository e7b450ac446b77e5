package dev.coppice.spark.write;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.transaction.log.CatalogSerializer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** What one task has written. Spark hands the driver that of exactly one attempt. */
final class TaskCommit implements WriterCommitMessage {
  private static final long serialVersionUID = 1;

  private final byte[] newPartitions;
  private final OverwrittenKeys keys;
  private final HashMap<Long, byte[]> segments = new HashMap<>();

  TaskCommit(
      List<PartitionBound> newPartitions, Map<Long, List<Segment>> byLeaf, OverwrittenKeys keys) {
    this.keys = keys;
    this.newPartitions = CatalogSerializer.ofBounds(newPartitions);
    byLeaf.forEach((leaf, own) -> segments.put(leaf, CatalogSerializer.ofSegments(own)));
  }

  /**
   * Those that must be made first. Their leaves' ids follow from their bounds, so all tasks agree
   * on them.
   */
  List<PartitionBound> newPartitions() {
    return CatalogSerializer.toBounds(newPartitions);
  }

  /** Empty unless the write overwrites by key. */
  OverwrittenKeys keys() {
    return keys;
  }

  /** Adds its segments to those of each leaf, by id. */
  void addTo(Map<Long, List<Segment>> byLeaf) {
    segments.forEach(
        (leaf, own) ->
            byLeaf
                .computeIfAbsent(leaf, id -> new ArrayList<>())
                .addAll(CatalogSerializer.toSegments(own)));
  }
}
