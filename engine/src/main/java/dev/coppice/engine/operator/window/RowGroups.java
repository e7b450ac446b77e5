package dev.coppice.engine.operator.window;

import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import java.util.function.IntPredicate;

/**
 * Sorted rows, cut into groups where some keys change: the partitions of a window, or its peers.
 * The group that was asked about last is remembered.
 */
final class RowGroups {
  private final RowMarks starts;
  private int number = -1;
  private int start;
  private int end;

  RowGroups(PagedRows rows, RowOrder keys, MemoryAccount.Reservation reservation) {
    int pageRows = rows.pageRows();
    IntPredicate differs =
        row ->
            keys.compare(
                    rows.pageOf(row - 1), (row - 1) % pageRows, rows.pageOf(row), row % pageRows)
                != 0;
    starts =
        new RowMarks(
            rows.size(), row -> row == 0 || (keys.hasKeys() && differs.test(row)), reservation);
  }

  /** Groups are numbered from 0. */
  int numberOf(int row) {
    if (row < start || row >= end) {
      boolean isNext = row == end;
      number = isNext ? number + 1 : starts.before(row + 1) - 1;
      start = isNext ? end : starts.nth(number);
      end = starts.nth(number + 1L);
    }
    return number;
  }

  int startOf(int row) {
    numberOf(row);
    return start;
  }

  int endOf(int row) {
    numberOf(row);
    return end;
  }

  /** How many groups start among the rows {@code [from, to)}. */
  int startedIn(int from, int to) {
    return starts.before(to) - starts.before(from);
  }

  /** The first row of a group, or the nearer end of all the rows if there is no such group. */
  int startOfGroup(long group) {
    return starts.nth(Math.max(0, group));
  }
}
