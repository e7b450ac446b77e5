package dev.coppice.engine.operator.scan;

import dev.coppice.engine.runtime.schedule.ActivityCounter;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.explain.ExecutionProfile.BlockCounts;
import dev.coppice.planner.explain.ExecutionProfile.BranchCounts;
import dev.coppice.planner.explain.ExecutionProfile.PartitionCounts;
import dev.coppice.planner.explain.ExecutionProfile.ScanCounts;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.scan.BitmapAccess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts the partitions, segments and rows a scan reads, for EXPLAIN ANALYZE and V$SYSSTAT. */
public final class ScanCounters {
  private record PartitionCounter(String name, int position, LongAdder rowsRead) {
    PartitionCounts counts() {
      return new PartitionCounts(name, position, rowsRead.sum());
    }
  }

  private final Map<Integer, PartitionCounter> partitions = new TreeMap<>();
  private final Map<Integer, LongAdder> rowsRead = new HashMap<>();
  private final List<BranchCounts> branches = new ArrayList<>();
  private long segmentsRead;
  private long segmentsByBitmap;
  private long bitmapRows;
  private long segmentsAnswered;
  private long rowsAnswered;
  private BlockCounts blocks = new BlockCounts(0, 0);
  private final StatementControl control;

  public ScanCounters(StatementControl control) {
    this.control = control;
  }

  /** Everything counts as skipped until it is listed or entered. */
  public void startWith(Table table) {
    int leaves = table.partitions().size();
    notePruning(0, table.isPartitioned() ? leaves : 0, table.firstSegmentOf(leaves), 0);
  }

  /** Notes what the catalog has ruled out, and how many rows are left to go through. */
  private void notePruning(
      int partitionsRead, int partitionsSkipped, int segmentsSkipped, long rows) {
    control.count(ActivityCounter.PARTITIONS_READ, partitionsRead);
    control.count(ActivityCounter.PARTITIONS_SKIPPED, partitionsSkipped);
    control.count(ActivityCounter.SEGMENTS_SKIPPED, segmentsSkipped);
    control.progress().expect(rows);
  }

  /** Notes that some of what was counted as ruled out is read after all. */
  void noteUnpruned(int partitions, int segments, long rows) {
    notePruning(partitions, -partitions, -segments, rows);
  }

  /** Notes a segment whose zone maps stand in for its rows. */
  synchronized void addAnswered(int rows) {
    segmentsAnswered++;
    rowsAnswered += rows;
  }

  public synchronized long segmentsAnswered() {
    return segmentsAnswered;
  }

  public synchronized long rowsAnswered() {
    return rowsAnswered;
  }

  synchronized void addBlocks(int all, int skipped) {
    blocks = new BlockCounts(blocks.all() + all, blocks.skipped() + skipped);
  }

  public synchronized BlockCounts blocks() {
    return blocks;
  }

  void advance(int rows) {
    control.progress().advance(rows);
  }

  /** The counter of a partition's rows. */
  synchronized LongAdder rowsReadIn(int position) {
    return rowsRead.computeIfAbsent(position, unused -> new LongAdder());
  }

  /** Notes a partition that survived pruning. */
  synchronized void addPartition(String name, int position) {
    partitions.putIfAbsent(position, new PartitionCounter(name, position, rowsReadIn(position)));
  }

  synchronized void addSegment(@Nullable BitmapAccess bitmaps) {
    segmentsRead++;
    control.count(ActivityCounter.SEGMENTS_READ, 1);
    if (bitmaps != null) {
      segmentsByBitmap++;
      bitmapRows += bitmaps.rowCount();
      bitmaps.given().forEach(this::addBranch);
    }
  }

  private void addBranch(int ordinal, int rows) {
    while (branches.size() <= ordinal) {
      branches.add(new BranchCounts(0, 0));
    }
    BranchCounts before = branches.get(ordinal);
    branches.set(ordinal, new BranchCounts(before.segments() + 1, before.rows() + rows));
  }

  public synchronized ScanCounts counts() {
    List<PartitionCounts> read =
        partitions.values().stream().map(PartitionCounter::counts).toList();
    return new ScanCounts(read, segmentsRead, segmentsByBitmap, bitmapRows, List.copyOf(branches));
  }
}
