package dev.coppice.engine.operator.join.table;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hash table of a join: the build side's rows by key. NULL is a key like any other. With no key
 * columns, all rows have the same key. Once it is built, any number of threads may search it.
 */
public final class JoinTable {
  private final List<KeyColumn> columns = new ArrayList<>();
  private final SlotFinder finder;

  /** For slot {@code s}, at {@code s + 1}, its row plus one. Null if slots are rows, or grouped. */
  private final int @Nullable [] rowOfSlot;

  private final @Nullable RowsBySlot groups;

  /**
   * Builds a table.
   *
   * @param excluded the rows to leave out, if any
   * @param keepsAll whether every row of a key will be wanted, and not just one
   */
  public JoinTable(
      Batch keys, boolean @Nullable [] excluded, boolean keepsAll, BuildResources resources) {
    int[] numbers = numbersOf(excluded, keys.size());
    Batch included = numbers == null ? keys : keys.take(numbers, numbers.length);
    List<long[]> codes = new ArrayList<>();
    for (Vector column : included.columns()) {
      YieldPoint.passBefore(included.size());
      boolean isCopied = numbers != null || !(column instanceof LongVector);
      resources.reserve(isCopied ? 12L * included.size() : 0);
      columns.add(new KeyColumn(column, codes, resources));
    }
    finder = new SlotFinder(codes.toArray(long[][]::new), included.size(), resources);
    int[] slotOfRow = finder.slotOfRow();
    if (slotOfRow == null && numbers == null) {
      rowOfSlot = null;
      groups = null;
      return;
    }
    // Fewer slots than rows show at once that keys repeat.
    int[] someRow =
        keepsAll && finder.slotCount() < included.size()
            ? null
            : someRowOfSlot(slotOfRow, numbers, included.size(), resources);
    groups =
        keepsAll && slotOfRow != null && (someRow == null || countOf(someRow) < slotOfRow.length)
            ? new RowsBySlot(slotOfRow, finder.slotCount(), numbers, resources)
            : null;
    rowOfSlot = groups == null ? someRow : null;
  }

  /** The rows that are not excluded, or null for all. */
  private static int @Nullable [] numbersOf(boolean @Nullable [] excluded, int rowCount) {
    YieldPoint.passBefore(rowCount);
    int[] numbers = excluded == null ? null : RowNumbers.where(excluded, false, rowCount);
    return numbers == null || numbers.length == rowCount ? null : numbers;
  }

  /** Threads write without a lock, as any row of a key will do. */
  private int[] someRowOfSlot(
      int @Nullable [] slotOfRow, int @Nullable [] numbers, int count, BuildResources resources) {
    resources.reserve(4L * finder.slotCount());
    int[] rows = new int[finder.slotCount() + 1];
    resources.inRanges(
        count,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            int at = (slotOfRow == null ? row : slotOfRow[row]) + 1;
            if (rows[at] == 0) {
              rows[at] = (numbers == null ? row : numbers[row]) + 1;
            }
          }
        });
    return rows;
  }

  private static int countOf(int[] rowOfSlot) {
    YieldPoint.passBefore(rowOfSlot.length);
    int count = 0;
    for (int row : rowOfSlot) {
      count += -row >>> 31;
    }
    return count;
  }

  /** The most rows that it has for one key. */
  public int mostRowsOfAKey() {
    return groups == null ? 1 : groups.longest;
  }

  RowsBySlot groups() {
    return requireNonNull(groups);
  }

  /** Looks up the keys of probe batches, for one thread. */
  public final class Lookup {
    private final List<KeyColumn.Encoder> encoders =
        columns.stream().map(column -> column.new Encoder()).toList();

    /** The rows with each of these keys; none for those that are excluded. */
    public Candidates find(Batch keys, boolean @Nullable [] excluded) {
      int[] slots = slotsOf(keys, excluded);
      if (groups != null) {
        int[] starts = groups.starts;
        int[] ends = new int[slots.length];
        for (int row = 0; row < slots.length; row++) {
          ends[row] = starts[slots[row] + 2];
          slots[row] = starts[slots[row] + 1];
        }
        return new Candidates.Runs(groups.rows, slots, ends, null);
      }
      for (int row = 0; rowOfSlot != null && row < slots.length; row++) {
        slots[row] = rowOfSlot[slots[row] + 1] - 1;
      }
      return new Candidates.Single(slots);
    }

    private int[] slotsOf(Batch keys, boolean @Nullable [] excluded) {
      List<long[]> codes = new ArrayList<>();
      boolean[] absent = excluded;
      for (int at = 0; at < encoders.size(); at++) {
        absent =
            RowNumbers.eitherNull(
                absent, encoders.get(at).encode(keys.column(at), codes), keys.size());
      }
      int[] slots = finder.find(codes.toArray(long[][]::new), keys.size());
      for (int row = 0; absent != null && row < slots.length; row++) {
        slots[row] |= -(absent[row] ? 1 : 0);
      }
      return slots;
    }
  }
}
