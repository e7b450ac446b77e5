package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which group each row of a batch belongs to. */
public final class GroupIds {
  private static final int ROWS_PER_GROUP = 32;

  /** Null until they are asked for, if there is just one group. */
  private int @Nullable [] ids;

  private final int size;
  private final int groupCount;

  /** The rows of each group in turn, and where each group's begin; empty unless arranged. */
  private int[] rowsByGroup = new int[0];

  private int[] starts = new int[0];

  /** There is an id for each row and no more, and the count is that of the groups so far. */
  public GroupIds(int[] ids, int groupCount) {
    this(ids, ids.length, groupCount);
  }

  private GroupIds(int @Nullable [] ids, int size, int groupCount) {
    this.ids = ids;
    this.size = size;
    this.groupCount = groupCount;
  }

  /** Rows without keys, which may be a whole morsel that the scan has summed. */
  public static GroupIds ofOneGroup(int size) {
    return new GroupIds(null, size, 1);
  }

  /** No rows, for fitting states to all the groups. */
  static GroupIds none(int groupCount) {
    return new GroupIds(new int[0], groupCount);
  }

  public int[] ids() {
    ids = ids == null ? new int[size] : ids;
    return ids;
  }

  /** The count of rows. */
  public int size() {
    return size;
  }

  public int groupCount() {
    return groupCount;
  }

  /** Whether the batch has many rows for each group, so that work for every group costs little. */
  boolean areFew() {
    return groupCount <= size / 8 && size >= 64;
  }

  /** If so, an accumulator can total the batch in a register. */
  boolean isSingle() {
    return groupCount == 1;
  }

  /**
   * Lists each group's rows, if groups are few. An accumulator can then total a group in a
   * register, where row by row it would wait for its last store. That pays if several accumulators
   * share it.
   */
  public void arrangeIfFew() {
    if (!isArranged() && groupCount > 1 && groupCount <= size / ROWS_PER_GROUP) {
      starts = new int[groupCount + 1];
      rowsByGroup = RowSorter.bySlot(ids(), starts);
    }
  }

  boolean isArranged() {
    return starts.length > 0;
  }

  int[] rowsByGroup() {
    return rowsByGroup;
  }

  /** Where a group's rows begin in {@link #rowsByGroup}, and those of the group before end. */
  int startOf(int group) {
    return starts[group];
  }

  /** The ids, to be kept in a batch beside their rows. */
  public Vector asColumn() {
    long[] column = new long[size];
    Arrays.setAll(column, row -> ids()[row]);
    return new LongVector(DataType.BIGINT, column, size, null);
  }

  public static int[] idsIn(Vector column) {
    return ((LongVector) column).toInts();
  }

  public GroupIds slice(int from, int count) {
    return count == size
        ? this
        : new GroupIds(Arrays.copyOfRange(ids(), from, from + count), groupCount);
  }

  public GroupIds take(int[] rows) {
    return new GroupIds(RowNumbers.take(ids(), rows, rows.length), groupCount);
  }

  /** The array, or a longer copy, with a place for each group. */
  long[] fit(long[] state) {
    return state.length >= groupCount ? state : Arrays.copyOf(state, grown(state.length));
  }

  boolean[] fit(boolean[] state) {
    return state.length >= groupCount ? state : Arrays.copyOf(state, grown(state.length));
  }

  double[] fit(double[] state) {
    return state.length >= groupCount ? state : Arrays.copyOf(state, grown(state.length));
  }

  private int grown(int length) {
    return Math.max(groupCount, 2 * length);
  }

  <T> void fit(List<T> states, Supplier<T> empty) {
    while (states.size() < groupCount) {
      states.add(empty.get());
    }
  }

  /** The NULLs of a result: the groups that have seen no value. */
  static boolean[] unseen(boolean[] seen, int groupCount) {
    boolean[] nulls = new boolean[groupCount];
    for (int group = 0; group < groupCount; group++) {
      nulls[group] = !seen[group];
    }
    return nulls;
  }
}
