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
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Finds one edge of RANGE frames. A row whose key is NULL is within any distance of its peers, and
 * of no other row.
 */
final class RangeFrameEdge {
  private final WindowPartitions rows;
  private final Variable edgeValue;
  private final WindowFrame.Side side;
  private final boolean isEnd;
  private final Sort.Key key;
  private final DataType type;
  private final PagedRows keys;
  private int lastFound;

  /** The variable has, for each row, the key that its edge lies at. */
  RangeFrameEdge(WindowPartitions rows, Variable edgeValue, WindowFrame.Side side, boolean isEnd) {
    this.rows = rows;
    this.edgeValue = edgeValue;
    this.side = side;
    this.isEnd = isEnd;
    this.key = rows.order().get(0);
    BatchLayout layout = rows.layout();
    this.type = layout.typeOf(key.column()).commonWith(layout.typeOf(edgeValue)).orElseThrow();
    int[] position = {layout.positionOf(key.column())};
    List<DataType> types = List.of(type);
    this.keys = rows.pages().map(page -> Conversions.widen(page.select(position), types));
  }

  /** The edge of each row of one batch. */
  IntUnaryOperator of(int firstRow, int count) {
    Vector own = keys.slice(0, firstRow, count);
    Vector edges = Conversions.widen(rows.column(edgeValue, firstRow, count), type);
    int[] found = new int[count];
    for (int at = 0; at < count; at++) {
      int row = firstRow + at;
      if (own.isNull(at)) {
        found[at] = isEnd ? rows.peers().endOf(row) : rows.peers().startOf(row);
      } else if (edges.isNull(at)
          || order(edges.compare(at, own, at)) == (side == WindowFrame.Side.PRECEDING ? 1 : -1)) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT, "the offset of a window frame cannot be NULL or negative");
      } else {
        int edge = at;
        found[at] = firstNearLast(row, other -> isPast(other, edges, edge));
      }
    }
    return row -> found[row - firstRow];
  }

  private boolean isPast(int row, Vector edges, int edge) {
    Vector page = keys.pageOf(row).column(0);
    int at = row % keys.pageRows();
    return page.isNull(at)
        ? !key.nullsFirst()
        : order(page.compare(at, edges, edge)) >= (isEnd ? 1 : 0);
  }

  private int order(int comparison) {
    return Integer.signum(comparison) * (key.descending() ? -1 : 1);
  }

  /** Searches a row's partition outwards from the last edge, which keeps to the cached pages. */
  private int firstNearLast(int row, IntPredicate holds) {
    int start = rows.partitions().startOf(row);
    int end = rows.partitions().endOf(row);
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
    lastFound = least + BinarySearch.first(to - from, at -> holds.test(least + at));
    return lastFound;
  }
}
