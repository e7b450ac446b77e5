package dev.coppice.engine.file;

import dev.coppice.planner.explain.ExecutionProfile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/** Counts the folders, row groups and rows that a scan of files reads. Any thread may use it. */
public final class FileCounters {
  private record Folder(String name, int position, LongAdder rowsRead) {}

  private final Map<Integer, Folder> folders = new ConcurrentSkipListMap<>();
  private final LongAdder rowGroups = new LongAdder();
  private final LongAdder rowGroupsRead = new LongAdder();
  private final LongAdder rowsRead = new LongAdder();

  /** Notes a folder that survived pruning, and returns what counts its rows. */
  public LongConsumer addPartition(String name, int position) {
    LongAdder own =
        folders
            .computeIfAbsent(position, unused -> new Folder(name, position, new LongAdder()))
            .rowsRead();
    return rows -> {
      own.add(rows);
      addRows(rows);
    };
  }

  public void addRowGroups(int count) {
    rowGroups.add(count);
  }

  public void addRowGroupRead() {
    rowGroupsRead.increment();
  }

  public void addRows(long count) {
    rowsRead.add(count);
  }

  public ExecutionProfile.FileCounts counts() {
    List<ExecutionProfile.PartitionCounts> read =
        folders.values().stream()
            .map(
                each ->
                    new ExecutionProfile.PartitionCounts(
                        each.name(), each.position(), each.rowsRead().sum()))
            .toList();
    return new ExecutionProfile.FileCounts(
        read, rowGroups.sum(), rowGroupsRead.sum(), rowsRead.sum());
  }
}
