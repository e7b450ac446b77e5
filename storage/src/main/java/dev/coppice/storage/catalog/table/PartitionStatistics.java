package dev.coppice.storage.catalog.table;

import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;

/**
 * The optimizer statistics of one leaf partition.
 *
 * @param id random, so that a sum of ids tells one set of leaves' histograms from another
 * @param dataVersion that of the leaf at the time
 * @param rows the leaf's live rows at the time
 * @param columns by position
 */
public record PartitionStatistics(
    long id,
    LocalDateTime time,
    long dataVersion,
    long rows,
    Map<Integer, ColumnHistogram> columns) {
  public PartitionStatistics {
    columns = Map.copyOf(columns);
  }

  /** For the leaf as it is now. */
  public static PartitionStatistics of(
      Partition leaf, LocalDateTime time, Map<Integer, ColumnHistogram> columns) {
    return new PartitionStatistics(
        RandomIds.next(), time, leaf.dataVersion(), leaf.rowCount(), columns);
  }

  /** How many rows have come to the leaf or left it since. An updated row did both. */
  public long rowsMovedIn(Partition leaf) {
    long moved = leaf.dataVersion() - dataVersion;
    // An interval slot that was made twice starts from two unrelated versions.
    return moved >= 0 && moved < Partition.MOST_ROWS_MOVED
        ? moved
        : Math.max(1, rows + leaf.rowCount());
  }

  /** How many of the rows that it describes are still in the leaf, at least. */
  public long rowsLeftIn(Partition leaf) {
    return Math.max(0, Math.min(leaf.rowCount(), (rows + leaf.rowCount() - rowsMovedIn(leaf)) / 2));
  }

  public PartitionStatistics shiftedBy(long versions) {
    return new PartitionStatistics(id, time, dataVersion + versions, rows, columns);
  }

  public PartitionStatistics withoutColumn(int position) {
    Map<Integer, ColumnHistogram> rest = new HashMap<>();
    columns.forEach(
        (at, column) -> {
          if (at != position) {
            rest.put(at > position ? at - 1 : at, column);
          }
        });
    return new PartitionStatistics(id, time, dataVersion, rows, rest);
  }
}
