package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The sum of some longs over any run of rows, as the difference of two running totals. Totals may
 * wrap around, so a sum is exact if it fits a long itself. Only a total for each page is kept.
 */
final class PrefixSums {
  /** For each page, the total before each of its rows, and that of all. */
  private final PagedRows withinPages;

  /** The total before each page, known from the page {@link #from} up to {@link #to}. */
  private final long[] beforePages;

  private int from;
  private int to;

  /** The function gives a long for each row of a page. Those of NULL rows are left out. */
  PrefixSums(PagedRows values, Function<Vector, long[]> terms) {
    withinPages = values.map(page -> totals(terms.apply(page.column(0)), page.column(0)));
    beforePages = new long[values.pageCount() + 1];
  }

  /** Of how many rows are not NULL. */
  static PrefixSums counting(PagedRows values) {
    return new PrefixSums(
        values,
        page -> {
          long[] ones = new long[page.size()];
          Arrays.fill(ones, 1);
          return ones;
        });
  }

  private static Vector totals(long[] terms, Vector page) {
    long[] totals = new long[page.size() + 1];
    boolean[] nulls = page.nulls();
    long total = 0;
    for (int row = 0; row < page.size(); row++) {
      total += nulls == null ? terms[row] : terms[row] * (nulls[row] ? 0 : 1);
      totals[row + 1] = total;
    }
    return new LongVector(DataType.BIGINT, totals, totals.length, null);
  }

  /** The sum of each frame. The terms of all their rows have been asked for when it returns. */
  long[] of(List<FrameRuns> frames) {
    int first = pageOf(frames.get(0).leastFirst());
    if (first < from || first > to) {
      // Moving frames skip what other threads compute; those that jump back get all the totals.
      from = first < from ? 0 : first;
      to = from;
    }
    long[] sums = new long[frames.get(0).size()];
    for (FrameRuns runs : frames) {
      add(runs.firsts(), -1, sums);
      add(runs.ends(), 1, sums);
    }
    return sums;
  }

  private int pageOf(int row) {
    return withinPages.pageOf(Math.min(row, withinPages.size() - 1));
  }

  private void add(int[] rows, long sign, long[] sums) {
    for (int at = 0; at < rows.length; ) {
      int page = pageOf(rows[at]);
      for (; to < page; to++) {
        YieldPoint.pass();
        long[] totals = totalsOf(to);
        beforePages[to + 1] = beforePages[to] + totals[totals.length - 1];
      }
      long[] totals = totalsOf(page);
      long before = beforePages[page];
      int start = withinPages.startOf(page);
      for (; at < rows.length && rows[at] >= start && rows[at] - start < totals.length; at++) {
        sums[at] += sign * (before + totals[rows[at] - start]);
      }
    }
  }

  private long[] totalsOf(int page) {
    return ((LongVector) withinPages.page(page).column(0)).values();
  }
}
