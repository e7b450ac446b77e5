package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowSorter;
import java.util.Arrays;

/** Rows of arguments, indexed by group. */
public final class GroupedRows {
  private final Batch arguments;
  private final int[] starts;
  private final int[] rowsByGroup;

  public GroupedRows(int[] groupOfRow, Batch arguments) {
    this.arguments = arguments;
    starts = new int[Arrays.stream(groupOfRow).max().orElse(-1) + 2];
    rowsByGroup = RowSorter.bySlot(groupOfRow, starts);
  }

  /** Adds the rows of each source group to the accumulator, in the group that takes it in. */
  public void addTo(Accumulator target, GroupIds groups, int[] sources) {
    int[] rows = new int[Batch.TARGET_SIZE];
    int[] ids = new int[rows.length];
    int groupCount = groups.groupCount();
    int count = 0;
    for (int at = 0; at < sources.length; at++) {
      int end = starts[Math.min(sources[at] + 1, starts.length - 1)];
      for (int next = starts[Math.min(sources[at], starts.length - 1)]; next < end; next++) {
        rows[count] = rowsByGroup[next];
        ids[count++] = groups.ids()[at];
        if (count == rows.length) {
          target.add(new GroupIds(ids.clone(), groupCount), arguments.take(rows, count).columns());
          count = 0;
        }
      }
    }
    if (count > 0) {
      ids = Arrays.copyOf(ids, count);
      target.add(new GroupIds(ids, groupCount), arguments.take(rows, count).columns());
    }
  }
}
