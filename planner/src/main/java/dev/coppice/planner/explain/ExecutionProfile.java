package dev.coppice.planner.explain;

import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import java.util.List;

/** What really happened when a plan ran. */
public interface ExecutionProfile {
  /** Zeros for a step that never started. Steps are told apart by identity. */
  StepCounts of(Plan step);

  ScanCounts ofScan(Scan scan);

  /** How many segments a scan left unopened because their zone maps gave an aggregate's answer. */
  default long segmentsAnswered(Scan scan) {
    return 0;
  }

  /** For a scan that uses the zone maps of a clustering. */
  default BlockCounts blocksOf(Scan scan) {
    return new BlockCounts(0, 0);
  }

  FileCounts ofFiles(FileScan scan);

  /**
   * The work of one step.
   *
   * @param nanos processor time in this step and those below it, summed over the threads
   * @param finishedByScan for a join: the scan's filter did all its work, so nothing was probed
   */
  record StepCounts(long starts, long rows, long nanos, boolean finishedByScan) {}

  /**
   * The work of one scan.
   *
   * @param partitions those that survived pruning and hold rows
   * @param segmentsRead those that their statistics could not rule out
   * @param segmentsByBitmap those of them in which any index was used
   * @param bitmapRows the rows that the bitmaps, combined, gave in those segments
   * @param branches one for each restriction, and then for each part of each combination, every
   *     part before its terms. Those after the last that was used may be left off.
   */
  record ScanCounts(
      List<PartitionCounts> partitions,
      long segmentsRead,
      long segmentsByBitmap,
      long bitmapRows,
      List<BranchCounts> branches) {}

  /** The blocks of the partitions that bounds left, and those that zone maps then ruled out. */
  record BlockCounts(long all, long skipped) {}

  /**
   * The work in one partition.
   *
   * @param position from 0
   * @param rowsRead the rows that were tested or fetched, after blocks and bitmaps ruled others out
   */
  record PartitionCounts(String name, int position, long rowsRead) {}

  /**
   * The work of one restriction's index.
   *
   * @param segments those in which its bitmaps were used
   * @param rows the rows that they gave there
   */
  record BranchCounts(long segments, long rows) {}

  /**
   * The work of one scan of files.
   *
   * @param partitions the folders that survived pruning
   * @param rowGroups those of the files in them; an Arrow batch counts as one
   * @param rowGroupsRead those that their statistics could not rule out
   * @param rowsRead the rows that were tested or fetched, after pages were ruled out too
   */
  record FileCounts(
      List<PartitionCounts> partitions, long rowGroups, long rowGroupsRead, long rowsRead) {}
}
