package dev.coppice.engine.aggregate;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.Arrays;

/** Which group each row of a batch belongs to. */
final class Groups {
  private final int[] ids;
  private final int groupCount;

  /**
   * Describes a batch.
   *
   * @param ids one for each row, and no more
   * @param groupCount how many groups there are so far
   */
  Groups(int[] ids, int groupCount) {
    this.ids = ids;
    this.groupCount = groupCount;
  }

  int[] ids() {
    return ids;
  }

  int groupCount() {
    return groupCount;
  }

  /** If so, an accumulator can total the batch in a register. */
  boolean isSingle() {
    return groupCount == 1;
  }

  /** The ids, to be kept in a batch beside their rows. */
  Vector asColumn() {
    long[] column = new long[ids.length];
    Arrays.setAll(column, row -> ids[row]);
    return new LongVector(DataType.BIGINT, column, ids.length, null);
  }

  static int[] idsIn(Vector column) {
    return Arrays.stream(((LongVector) column).values(), 0, column.size())
        .mapToInt(Math::toIntExact)
        .toArray();
  }

  Groups take(int[] rows) {
    return new Groups(Rows.take(ids, rows, rows.length), groupCount);
  }

  /** The array, or a longer copy, with a place for each group. */
  long[] fit(long[] state) {
    return state.length >= groupCount
        ? state
        : Arrays.copyOf(state, Math.max(groupCount, 2 * state.length));
  }

  boolean[] fit(boolean[] state) {
    return state.length >= groupCount
        ? state
        : Arrays.copyOf(state, Math.max(groupCount, 2 * state.length));
  }

  double[] fit(double[] state) {
    return state.length >= groupCount
        ? state
        : Arrays.copyOf(state, Math.max(groupCount, 2 * state.length));
  }
}
