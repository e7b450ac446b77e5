package dev.coppice.engine.operator.window;

import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;

/** Sorted rows, cut where some keys change. The span that was asked about last is remembered. */
final class RowGroups {
  private final RowMarks starts;
  private int number = -1;
  private int start;
  private int end;

  RowGroups(PagedRows rows, RowOrder keys, MemoryAccount.Reservation reservation) {
    int pageRows = rows.pageRows();
    starts =
        new RowMarks(
            rows.size(),
            row ->
                row == 0
                    || (keys.hasKeys()
                        && keys.compare(
                                rows.page((row - 1) / pageRows),
                                (row - 1) % pageRows,
                                rows.page(row / pageRows),
                                row % pageRows)
                            != 0),
            reservation);
  }

  /** Spans are numbered from 0. */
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

  /** How many spans start among the rows {@code [from, to)}. */
  int startedIn(int from, int to) {
    return starts.before(to) - starts.before(from);
  }

  /** The first row of a span, or the nearer end of all the rows if there is no such span. */
  int startOfSpan(long span) {
    return starts.nth(Math.max(0, span));
  }
}
