package dev.coppice.storage.catalog;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import java.util.ArrayList;
import java.util.List;

/**
 * A segment with the table and partition that hold it, which the segment itself does not know.
 *
 * @param position that of its partition among the table's
 */
public record PlacedSegment(Table table, int position, Segment segment) {
  /** All the segments of a snapshot, table by table, and then those of its materialized views. */
  public static List<PlacedSegment> allIn(Snapshot snapshot) {
    List<PlacedSegment> all = new ArrayList<>();
    for (Table table : snapshot.tables().values()) {
      for (int position = 0; position < table.partitions().size(); position++) {
        for (Segment segment : table.partitions().get(position).segments()) {
          all.add(new PlacedSegment(table, position, segment));
        }
      }
    }
    for (MaterializedView view : snapshot.materialized().all()) {
      Table rows =
          Table.plain(
              TableDefinition.of(view.id(), view.name(), view.layout().columns()),
              view.segments().toList());
      rows.segments().forEach(segment -> all.add(new PlacedSegment(rows, 0, segment)));
    }
    return all;
  }

  /** Where it is, as an error message says it. */
  public String place() {
    if (!table.isPartitioned()) {
      return "table " + table.name();
    }
    Partition leaf = table.partitions().get(position);
    PartitionHeader parent = leaf.parent();
    return "table %s, partition %s"
        .formatted(
            table.name(),
            parent == null ? leaf.name() : parent.name() + ", subpartition " + leaf.name());
  }
}
