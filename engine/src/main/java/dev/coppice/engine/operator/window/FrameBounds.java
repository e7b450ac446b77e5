package dev.coppice.engine.operator.window;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Each row's frame, as one run of rows or, with an exclusion, up to three. */
final class FrameBounds {
  /** The rows from {@code first} up to {@code end}, which may come before it. */
  record Run(IntUnaryOperator first, IntUnaryOperator end) {}

  private final WindowPartitions rows;
  private final WindowFrame frame;
  private final Map<Boolean, RangeFrameEdge> edgesByValue = new HashMap<>();

  FrameBounds(WindowPartitions rows, WindowFrame frame) {
    this.rows = rows;
    this.frame = frame;
  }

  /** The runs of the frames of one batch of rows, in order. */
  List<Run> runs(int firstRow, int count) {
    IntUnaryOperator first = edge(frame.start(), false, firstRow, count);
    IntUnaryOperator end = edge(frame.end(), true, firstRow, count);
    if (frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS) {
      return List.of(new Run(first, end));
    }
    boolean onlyRow = frame.exclusion() == WindowFrame.Exclusion.CURRENT_ROW;
    RowGroups peers = rows.peers();
    Run before =
        new Run(first, row -> Math.min(end.applyAsInt(row), onlyRow ? row : peers.startOf(row)));
    Run after =
        new Run(row -> Math.max(first.applyAsInt(row), onlyRow ? row + 1 : peers.endOf(row)), end);
    Run itself =
        new Run(
            row -> Math.max(first.applyAsInt(row), row),
            row -> Math.min(end.applyAsInt(row), row + 1));
    return frame.exclusion() == WindowFrame.Exclusion.TIES
        ? List.of(before, itself, after)
        : List.of(before, after);
  }

  /** Whether every row's frame is its whole partition. */
  boolean areWholePartitions() {
    boolean allPeers = rows.order().isEmpty() && frame.unit() != WindowFrame.Unit.ROWS;
    return frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS
        && Stream.of(frame.start(), frame.end())
            .allMatch(
                edge ->
                    edge.isUnbounded()
                        || (allPeers && edge.side() == WindowFrame.Side.CURRENT_ROW));
  }

  private IntUnaryOperator edge(WindowFrame.Edge edge, boolean isEnd, int firstRow, int count) {
    RowGroups partitions = rows.partitions();
    if (edge.isUnbounded()) {
      return edge.side() == WindowFrame.Side.PRECEDING ? partitions::startOf : partitions::endOf;
    }
    int past = isEnd ? 1 : 0;
    Variable offset = edge.offset();
    if (offset == null) {
      return frame.unit() == WindowFrame.Unit.ROWS
          ? row -> row + past
          : isEnd ? rows.peers()::endOf : rows.peers()::startOf;
    }
    if (frame.unit() == WindowFrame.Unit.RANGE) {
      return edgesByValue
          .computeIfAbsent(isEnd, unused -> new RangeFrameEdge(rows, offset, edge.side(), isEnd))
          .of(firstRow, count);
    }
    LongVector counts =
        WindowPartitions.counts(
            rows.column(offset, firstRow, count), 0, "the offset of a window frame");
    if (RowNumbers.notNull(counts).length < counts.size()) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT, "the offset of a window frame cannot be NULL");
    }
    int sign = edge.side() == WindowFrame.Side.PRECEDING ? -1 : 1;
    return row -> {
      long distance = sign * counts.values()[row - firstRow] + past;
      long at =
          frame.unit() == WindowFrame.Unit.ROWS
              ? row + distance
              : rows.peers().startOfGroup(rows.peers().numberOf(row) + distance);
      return (int) Math.max(partitions.startOf(row), Math.min(at, partitions.endOf(row)));
    };
  }
}
