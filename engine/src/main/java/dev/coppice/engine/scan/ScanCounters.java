package dev.coppice.engine.scan;

import dev.coppice.planner.plan.Profile;
import dev.coppice.planner.plan.Scan;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts what a scan really does, as its threads do it. */
public final class ScanCounters {
  private record PartitionCounter(String name, int position, LongAdder rowsRead) {}

  private final Map<Integer, PartitionCounter> partitions = new TreeMap<>();
  private final long[] branchSegments;
  private final long[] branchRows;
  private long segmentsRead;
  private long segmentsByBitmap;
  private long bitmapRows;

  public ScanCounters(Scan scan) {
    branchSegments = new long[scan.restrictions().size()];
    branchRows = new long[branchSegments.length];
  }

  /** Notes a partition that survived pruning, and returns the counter of its rows. */
  synchronized LongAdder addPartition(String name, int position) {
    return partitions
        .computeIfAbsent(position, unused -> new PartitionCounter(name, position, new LongAdder()))
        .rowsRead();
  }

  synchronized void addSegment(@Nullable BitmapAccess bitmaps) {
    segmentsRead++;
    if (bitmaps != null) {
      segmentsByBitmap++;
      bitmapRows += bitmaps.rows().length;
      for (BitmapAccess.Branch branch : bitmaps.branches()) {
        branchSegments[branch.criterion().ordinal()]++;
        branchRows[branch.criterion().ordinal()] += branch.postings().rowCount();
      }
    }
  }

  public synchronized Profile.ScanCounts counts() {
    return new Profile.ScanCounts(
        partitions.values().stream()
            .map(
                each ->
                    new Profile.PartitionCounts(
                        each.name(), each.position(), each.rowsRead().sum()))
            .toList(),
        segmentsRead,
        segmentsByBitmap,
        bitmapRows,
        IntStream.range(0, branchRows.length)
            .mapToObj(at -> new Profile.BranchCounts(branchSegments[at], branchRows[at]))
            .toList());
  }
}
