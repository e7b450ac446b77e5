package dev.coppice.storage.write;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.partition.PartitionKeys;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Checks that existing rows belong in a partition, as EXCHANGE PARTITION must. */
public final class PartitionKeyCheck {
  private PartitionKeyCheck() {}

  /**
   * A key of a live row of the segments that a leaf does not take, as SQL text. A segment's least
   * and greatest key usually prove that there is none, and then no file is opened.
   */
  public static Optional<String> findStrayKey(
      List<Segment> segments, Table table, int leaf, DataFiles files) {
    PartitionMap map = table.map();
    int position = map.parentOf(leaf);
    int within = leaf - map.leavesOf(position).from();
    for (Segment segment : segments) {
      boolean proven =
          isProven(segment, map.partitioner(), position)
              && (!map.isComposite() || isProven(segment, map.subpartitioner(position), within));
      Optional<String> stray = proven ? Optional.empty() : search(segment, table, leaf, files);
      if (stray.isPresent()) {
        return stray;
      }
    }
    return Optional.empty();
  }

  /** A range that takes the least and the greatest key takes all between; others need one key. */
  private static boolean isProven(Segment segment, Partitioner partitioner, int position) {
    List<@Nullable Object> least = new ArrayList<>();
    List<@Nullable Object> greatest = new ArrayList<>();
    for (int column : partitioner.scheme().columns()) {
      ZoneMap statistics = segment.column(column).statistics();
      Range range = statistics.range();
      if (range != null && range.low() == null) {
        return false;
      }
      least.add(range == null ? null : range.low());
      greatest.add(range == null || statistics.nullCount() > 0 ? null : range.high());
    }
    return partitioner.find(least) == position
        && (partitioner.scheme().method() == PartitionMethod.RANGE
            ? partitioner.find(greatest) == position
            : PartitionKeys.compare(least, greatest) == 0);
  }

  private static Optional<String> search(Segment segment, Table table, int leaf, DataFiles files) {
    PartitionRouter router = new PartitionRouter(table, null);
    try (OpenSegment open = new OpenSegment(segment, files)) {
      for (int from = 0; from < segment.rowCount(); from += Batch.TARGET_SIZE) {
        YieldPoint.pass();
        SelectionVector rows =
            SelectionVector.ofRun(from, Math.min(Batch.TARGET_SIZE, segment.rowCount() - from));
        IntFunction<Vector> columns =
            column -> open.column(column).read(rows, table.columns().get(column).type());
        int[] leaves = router.leavesOf(columns, false);
        for (int row = 0; row < leaves.length; row++) {
          if (leaves[row] != leaf && !segment.deleted().contains(from + row)) {
            return Optional.of(
                PartitionKeys.toSql(
                    new MisplacedRow(table, columns, row).keyIn(table.partitionColumns())));
          }
        }
      }
    }
    return Optional.empty();
  }
}
