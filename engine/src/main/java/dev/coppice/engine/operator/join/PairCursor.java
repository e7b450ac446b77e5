package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.join.table.Candidates;
import org.jspecify.annotations.Nullable;

/** Lists the candidates of one probe batch as pairs of row numbers, a buffer at a time. */
final class PairCursor {
  private static final int FIRST_QUOTA = 2;

  private final Candidates candidates;
  private final Candidates.@Nullable Skipper skipper;
  private final int rowCount;
  private final boolean @Nullable [] settled;

  /** How many candidates a row may have in this sweep over the batch. */
  private int quota;

  private boolean needsSweep;
  private int row;

  /**
   * Starts at the first pair.
   *
   * @param settled for a join that needs just one match, the probe rows that have it. Each of the
   *     others then tries a few candidates, and more in each later sweep.
   */
  PairCursor(
      Candidates candidates,
      Candidates.@Nullable Skipper skipper,
      int rowCount,
      boolean @Nullable [] settled) {
    this.candidates = candidates;
    this.skipper = skipper;
    this.rowCount = rowCount;
    this.settled = settled;
    quota = settled == null ? Integer.MAX_VALUE : FIRST_QUOTA;
  }

  boolean isDone() {
    return row == rowCount && !needsSweep;
  }

  /** Puts the next pairs in arrays that could hold one for each probe row, and counts them. */
  int next(int[] probeRows, int[] buildRows) {
    if (candidates instanceof Candidates.Runs runs) {
      return nextOf(runs, probeRows, buildRows);
    }
    int[] rows = ((Candidates.Single) candidates).rows;
    int count = 0;
    for (int at = 0; at < rowCount; at++) {
      probeRows[count] = at;
      buildRows[count] = rows[at];
      count += ~rows[at] >>> 31;
    }
    row = rowCount;
    return count;
  }

  private int nextOf(Candidates.Runs runs, int[] probeRows, int[] buildRows) {
    if (row == rowCount) {
      row = 0;
      needsSweep = false;
      quota = Math.min(4 * quota, probeRows.length);
    }
    if (row == 0 && skipper == null && settled == null && areAtMost(1, runs)) {
      row = rowCount;
      return firstOfEach(runs, probeRows, buildRows);
    }
    int count = 0;
    for (; row < rowCount && count < probeRows.length; row++) {
      int at = runs.starts[row];
      int end = settled != null && settled[row] ? at : runs.ends[row];
      int stop = count + Math.min(quota, probeRows.length - count);
      while (at < end && count < stop) {
        at = skipper == null ? at : skipper.next(row, at, end);
        if (at < end) {
          probeRows[count] = row;
          buildRows[count++] = runs.rows[at++];
        }
      }
      if (at < end && settled == null) {
        runs.starts[row] = at;
        break;
      }
      runs.starts[row] = at;
      needsSweep |= at < end;
    }
    return count;
  }

  /** Whether no run is longer than a length that is one less than a power of two. */
  static boolean areAtMost(int length, Candidates.Runs runs) {
    int[] starts = runs.starts;
    int[] ends = runs.ends;
    int lengths = 0;
    for (int at = 0; at < starts.length; at++) {
      lengths |= ends[at] - starts[at];
    }
    return lengths <= length;
  }

  private static int firstOfEach(Candidates.Runs runs, int[] probeRows, int[] buildRows) {
    int count = 0;
    for (int at = 0; at < runs.starts.length; at++) {
      probeRows[count] = at;
      buildRows[count] = runs.starts[at];
      count += runs.ends[at] - runs.starts[at];
    }
    for (int at = 0; at < count; at++) {
      buildRows[at] = runs.rows[buildRows[at]];
    }
    return count;
  }
}
