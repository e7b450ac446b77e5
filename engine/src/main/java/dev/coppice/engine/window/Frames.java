package dev.coppice.engine.window;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Frame;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.set.Search;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Each row's frame, as one run of rows or, with an exclusion, up to three. */
final class Frames {
  /** The rows from {@code first} up to {@code end}, which may come before it. */
  record Run(IntUnaryOperator first, IntUnaryOperator end) {}

  private final SortedRows rows;
  private final Frame frame;

  private Frames(SortedRows rows, Frame frame) {
    this.rows = rows;
    this.frame = frame;
  }

  /** The runs of a frame, in order. */
  static List<Run> runsOf(Frame frame, SortedRows rows) {
    Frames frames = new Frames(rows, frame);
    IntUnaryOperator first = frames.edge(frame.start(), false);
    IntUnaryOperator end = frames.edge(frame.end(), true);
    if (frame.exclusion() == Frame.Exclusion.NO_OTHERS) {
      return List.of(new Run(first, end));
    }
    boolean onlyRow = frame.exclusion() == Frame.Exclusion.CURRENT_ROW;
    Run before =
        new Run(first, row -> Math.min(end.applyAsInt(row), onlyRow ? row : rows.peersStart(row)));
    Run after =
        new Run(
            row -> Math.max(first.applyAsInt(row), onlyRow ? row + 1 : rows.peersEnd(row)), end);
    Run itself =
        new Run(
            row -> Math.max(first.applyAsInt(row), row),
            row -> Math.min(end.applyAsInt(row), row + 1));
    return frame.exclusion() == Frame.Exclusion.TIES
        ? List.of(before, itself, after)
        : List.of(before, after);
  }

  /** Whether every row's frame is its whole partition. */
  static boolean isWholePartition(Frame frame, SortedRows rows) {
    boolean allPeers = rows.order().isEmpty() && frame.unit() != Frame.Unit.ROWS;
    return frame.exclusion() == Frame.Exclusion.NO_OTHERS
        && Stream.of(frame.start(), frame.end())
            .allMatch(
                edge -> edge.isUnbounded() || (allPeers && edge.side() == Frame.Side.CURRENT_ROW));
  }

  private IntUnaryOperator edge(Frame.Edge edge, boolean isEnd) {
    if (edge.isUnbounded()) {
      return edge.side() == Frame.Side.PRECEDING ? rows::partitionStart : rows::partitionEnd;
    }
    int past = isEnd ? 1 : 0;
    Variable offset = edge.offset();
    if (offset == null) {
      return frame.unit() == Frame.Unit.ROWS
          ? row -> row + past
          : isEnd ? rows::peersEnd : rows::peersStart;
    }
    if (frame.unit() == Frame.Unit.RANGE) {
      return byValue(rows.column(offset), edge.side(), isEnd);
    }
    LongVector counts = rows.counts(offset, 0, "the offset of a window frame");
    if (Rows.notNull(counts).length < counts.size()) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT, "the offset of a window frame cannot be NULL");
    }
    int sign = edge.side() == Frame.Side.PRECEDING ? -1 : 1;
    return row -> {
      long distance = sign * counts.values()[row] + past;
      long at =
          frame.unit() == Frame.Unit.ROWS
              ? row + distance
              : rows.groupStart(rows.groupOf(row) + distance);
      return (int) Math.max(rows.partitionStart(row), Math.min(at, rows.partitionEnd(row)));
    };
  }

  /** A row whose key is NULL is within any distance of its peers, and of no other row. */
  private IntUnaryOperator byValue(Vector givenEdges, Frame.Side side, boolean isEnd) {
    Sort.Key key = rows.order().get(0);
    Vector givenKeys = rows.column(key.column());
    DataType type = givenKeys.type().commonWith(givenEdges.type()).orElseThrow();
    Vector keys = Conversions.widen(givenKeys, type);
    Vector edges = Conversions.widen(givenEdges, type);
    int direction = key.descending() ? -1 : 1;
    return row -> {
      if (keys.isNull(row)) {
        return isEnd ? rows.peersEnd(row) : rows.peersStart(row);
      }
      if (edges.isNull(row)
          || Integer.signum(edges.compare(row, keys, row)) * direction
              == (side == Frame.Side.PRECEDING ? 1 : -1)) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT, "the offset of a window frame cannot be NULL or negative");
      }
      int start = rows.partitionStart(row);
      return start
          + Search.first(
              rows.partitionEnd(row) - start,
              at ->
                  keys.isNull(start + at)
                      ? !key.nullsFirst()
                      : Integer.signum(keys.compare(start + at, edges, row)) * direction
                          >= (isEnd ? 1 : 0));
    };
  }
}
