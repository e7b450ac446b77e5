package dev.coppice.engine.window;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.sort.RowOrder;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Vector;
import java.util.List;

/** Some whole partitions, each in the window's order, with where partitions and peers begin. */
final class SortedRows {
  private final Batch batch;
  private final Layout layout;
  private final List<Sort.Key> order;

  /** Partitions and groups of peers are numbered from 0, across the batch. */
  private final int[] partitionOfRow;

  private final int[] groupOfRow;
  private final int[] partitionStarts;
  private final int[] groupStarts;

  SortedRows(Batch batch, long[] partitionKeys, Layout layout, List<Sort.Key> order) {
    this.batch = batch;
    this.layout = layout;
    this.order = order;
    RowOrder comparison = new RowOrder(order, layout);
    partitionOfRow = new int[batch.size()];
    groupOfRow = new int[batch.size()];
    for (int row = 1; row < batch.size(); row++) {
      boolean newPartition = partitionKeys[row] != partitionKeys[row - 1];
      boolean newGroup = newPartition || comparison.compare(batch, row, batch, row - 1) != 0;
      partitionOfRow[row] = partitionOfRow[row - 1] + (newPartition ? 1 : 0);
      groupOfRow[row] = groupOfRow[row - 1] + (newGroup ? 1 : 0);
    }
    partitionStarts = startsOf(partitionOfRow);
    groupStarts = startsOf(groupOfRow);
  }

  private static int[] startsOf(int[] numberOfRow) {
    int[] starts = new int[numberOfRow[numberOfRow.length - 1] + 2];
    for (int row = 0; row < numberOfRow.length; row++) {
      starts[numberOfRow[row] + 1] = row + 1;
    }
    return starts;
  }

  Batch batch() {
    return batch;
  }

  Layout layout() {
    return layout;
  }

  List<Sort.Key> order() {
    return order;
  }

  int size() {
    return batch.size();
  }

  Vector column(Variable variable) {
    return batch.column(layout.positionOf(variable));
  }

  int[] partitionOfRow() {
    return partitionOfRow;
  }

  int partitionStart(int row) {
    return partitionStarts[partitionOfRow[row]];
  }

  int partitionEnd(int row) {
    return partitionStarts[partitionOfRow[row] + 1];
  }

  int groupOf(int row) {
    return groupOfRow[row];
  }

  int peersStart(int row) {
    return groupStarts[groupOfRow[row]];
  }

  int peersEnd(int row) {
    return groupStarts[groupOfRow[row] + 1];
  }

  /**
   * The first row of a group of peers, or the nearer end of the batch if there is no such group.
   */
  int groupStart(long group) {
    return groupStarts[(int) Math.max(0, Math.min(group, groupStarts.length - 1))];
  }

  /** A column of counts. Each must be whole and at least the given number; NULL stays NULL. */
  LongVector counts(Variable variable, long least, String role) {
    LongVector counts = (LongVector) Conversions.assign(column(variable), DataType.BIGINT, role);
    long[] capped = new long[size()];
    for (int row = 0; row < capped.length; row++) {
      if (!counts.isNull(row) && counts.values()[row] < least) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT,
            "%s must be at least %s, but is %s".formatted(role, least, counts.get(row)));
      }
      // No batch is this long, and sums of such counts cannot overflow.
      capped[row] = Math.max(-(1L << 40), Math.min(counts.values()[row], 1L << 40));
    }
    return new LongVector(DataType.BIGINT, capped, capped.length, counts.nulls());
  }
}
