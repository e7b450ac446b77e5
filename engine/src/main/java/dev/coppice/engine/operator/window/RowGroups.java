package dev.coppice.engine.operator.window;

import dev.coppice.engine.runtime.spill.PagedRows;

/**
 * Sorted rows, cut into groups where some keys change: the partitions of a window, or its peers. It
 * serves one thread, and answers for a page of rows at a time. Its arrays must not be changed.
 */
final class RowGroups {
  private final RowMarks marks;
  private final PagedRows rows;
  private int[] starts = {};
  private int pageOfStarts = -1;
  private int[] ends = {};
  private int pageOfEnds = -1;

  /** The marks are the first row of each group. */
  RowGroups(RowMarks marks, PagedRows rows) {
    this.marks = marks;
    this.rows = rows;
  }

  RowMarks marks() {
    return marks;
  }

  /** The group of each row, numbered from 0. */
  int[] numbers(int page) {
    int first = rows.startOf(page);
    int[] numbers = new int[rows.startOf(page + 1) - first];
    int number = marks.before(first) - 1;
    for (int at = 0; at < numbers.length; at++) {
      number += marks.at(first + at);
      numbers[at] = number;
    }
    return numbers;
  }

  /** The first row of each row's group. */
  int[] starts(int page) {
    if (page != pageOfStarts) {
      int first = rows.startOf(page);
      int[] found = new int[rows.startOf(page + 1) - first];
      int start = marks.nth(marks.before(first + 1) - 1L);
      for (int at = 0; at < found.length; at++) {
        start = Math.max(start, (first + at) & -marks.at(first + at));
        found[at] = start;
      }
      starts = found;
      pageOfStarts = page;
    }
    return starts;
  }

  /** The row after each row's group. */
  int[] ends(int page) {
    if (page != pageOfEnds) {
      int first = rows.startOf(page);
      int[] found = new int[rows.startOf(page + 1) - first];
      int end = marks.from(first + found.length);
      for (int at = found.length - 1; at >= 0; at--) {
        found[at] = end;
        end = Math.min(end, (first + at) | ((marks.at(first + at) - 1) >>> 1));
      }
      ends = found;
      pageOfEnds = page;
    }
    return ends;
  }
}
