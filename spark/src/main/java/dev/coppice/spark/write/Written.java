package dev.coppice.spark.write;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.log.Parcels;
import dev.coppice.storage.partition.Bound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** What one task has written. Spark hands the driver that of exactly one attempt. */
final class Written implements WriterCommitMessage {
  private static final long serialVersionUID = 1;

  private final byte[] newPartitions;
  private final Keys keys;
  private final HashMap<Long, byte[]> segments = new HashMap<>();

  Written(List<Bound> newPartitions, Map<Long, List<Segment>> byLeaf, Keys keys) {
    this.keys = keys;
    this.newPartitions = Parcels.ofBounds(newPartitions);
    byLeaf.forEach((leaf, own) -> segments.put(leaf, Parcels.ofSegments(own)));
  }

  /**
   * Those that must be made first. Their leaves' ids follow from their bounds, so all tasks agree
   * on them.
   */
  List<Bound> newPartitions() {
    return Parcels.toBounds(newPartitions);
  }

  /** Empty unless the write overwrites by key. */
  Keys keys() {
    return keys;
  }

  /** Adds its segments to those of each leaf, by id. */
  void addTo(Map<Long, List<Segment>> byLeaf) {
    segments.forEach(
        (leaf, own) ->
            byLeaf.computeIfAbsent(leaf, id -> new ArrayList<>()).addAll(Parcels.toSegments(own)));
  }
}
