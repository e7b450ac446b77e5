package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Finds one edge of RANGE frames. A row whose key is NULL is within any distance of its peers, and
 * of no other row.
 */
final class RangeFrameEdge {
  /** An edge mostly lies at most so many rows after the last. */
  private static final int STEPS = 8;

  private final WindowPartitions rows;
  private final Variable edgeValue;
  private final WindowFrame.Side side;
  private final boolean isEnd;
  private final Sort.Key key;
  private final DataType type;
  private final PagedRows keys;
  private int lastFound;

  /** The keys of the page that was searched last, and where it starts. */
  private Vector searched;

  private int searchedStart;

  /** The variable has, for each row, the key that its edge lies at. */
  RangeFrameEdge(WindowPartitions rows, Variable edgeValue, WindowFrame.Side side, boolean isEnd) {
    this.rows = rows;
    this.edgeValue = edgeValue;
    this.side = side;
    this.isEnd = isEnd;
    this.key = rows.window().order().get(0);
    BatchLayout layout = rows.layout();
    DataType common =
        layout.typeOf(key.column()).commonWith(layout.typeOf(edgeValue)).orElseThrow();
    int position = layout.positionOf(key.column());
    this.type = common;
    this.keys = rows.pages().map(page -> Conversions.widen(page.column(position), common));
    this.searched = Vectors.of(common, List.of());
  }

  /** The edge of each row of a page. */
  int[] of(int page) {
    Vector own = keys.page(page).column(0);
    Vector edges = Conversions.widen(rows.column(edgeValue, page), type);
    int[] starts = rows.partitions().starts(page);
    int[] ends = rows.partitions().ends(page);
    int[] found = new int[own.size()];
    int wrongSide = side == WindowFrame.Side.PRECEDING ? 1 : -1;
    for (int at = 0; at < found.length; at++) {
      if (own.isNull(at)) {
        found[at] = (isEnd ? rows.peers().ends(page) : rows.peers().starts(page))[at];
        continue;
      } else if (edges.isNull(at) || order(edges.compare(at, own, at)) == wrongSide) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT, "the offset of a window frame cannot be NULL or negative");
      }
      boolean follows = at > 0 && starts[at] == starts[at - 1] && !own.isNull(at - 1);
      int move = follows ? order(edges.compare(at, edges, at - 1)) : -1;
      if (move < 0 || (move > 0 && !stepsTo(edges, at, ends[at]))) {
        int edge = at;
        lastFound = firstNearLast(starts[at], ends[at], other -> isPast(other, edges, edge));
      }
      found[at] = lastFound;
    }
    return found;
  }

  /** Moves the last edge a few rows on, and returns whether that has reached the next. */
  private boolean stepsTo(Vector edges, int edge, int end) {
    for (int step = 0; step < STEPS; step++, lastFound++) {
      if (lastFound == end || isPast(lastFound, edges, edge)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPast(int row, Vector edges, int edge) {
    if (row < searchedStart || row >= searchedStart + searched.size()) {
      int page = keys.pageOf(row);
      searched = keys.page(page).column(0);
      searchedStart = keys.startOf(page);
    }
    return searched.isNull(row - searchedStart)
        ? !key.nullsFirst()
        : order(searched.compare(row - searchedStart, edges, edge)) >= (isEnd ? 1 : 0);
  }

  private int order(int comparison) {
    return Integer.signum(comparison) * (key.descending() ? -1 : 1);
  }

  /** Searches a partition outwards from the last edge, which keeps to the cached pages. */
  private int firstNearLast(int start, int end, IntPredicate holds) {
    int from = Math.max(start, Math.min(lastFound, end));
    int to = from;
    for (long step = 1; from > start && holds.test(from - 1); step *= 2) {
      to = from - 1;
      from = (int) Math.max(start, from - step);
    }
    for (long step = 1; to < end && !holds.test(to); step *= 2) {
      from = to + 1;
      to = (int) Math.min(end, to + step);
    }
    int least = from;
    return least + BinarySearch.first(to - from, at -> holds.test(least + at));
  }
}
