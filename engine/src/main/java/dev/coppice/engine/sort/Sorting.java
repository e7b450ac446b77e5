package dev.coppice.engine.sort;

import dev.coppice.engine.pipeline.Flow;
import dev.coppice.engine.pipeline.Runner;
import dev.coppice.engine.pipeline.Stage;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Rows;
import java.util.Arrays;

/** One run of a {@link Sort}. Rows that tie keep the order that they came in. */
public final class Sorting {
  /** Beyond this many, keeping just the first rows saves too little. */
  private static final int MAX_TOP_ROWS = 1 << 20;

  /** The row numbers and the keys, twice each, that a radix sort moves. */
  private static final long SORT_BYTES_PER_ROW = 32;

  private Sorting() {}

  /**
   * Sorts a flow.
   *
   * @param rowsNeeded how many rows will be read at most
   */
  public static Flow sort(Sort sort, Flow input, long rowsNeeded, Runner runner) {
    RowOrder order = new RowOrder(sort.keys(), input.layout());
    Batch rows =
        rowsNeeded <= MAX_TOP_ROWS
            ? TopRows.candidates(input, order, (int) rowsNeeded, runner)
            : runner.collect(input, "a sort");
    MemoryAccount.Reservation reservation = runner.memory().reserveFor("a sort");
    reservation.resize(SORT_BYTES_PER_ROW * rows.size());
    int[] sorted = order.sort(rows, Rows.range(0, rows.size()), runner::checkCancelled);
    reservation.resize(4L * rows.size());
    return new Flow(
        input.layout(),
        Stage.ofRows(
            Math.min(sorted.length, rowsNeeded),
            (first, count) ->
                rows.take(Arrays.copyOfRange(sorted, (int) first, (int) first + count), count)));
  }
}
