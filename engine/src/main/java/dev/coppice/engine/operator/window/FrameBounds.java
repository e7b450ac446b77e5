package dev.coppice.engine.operator.window;

import dev.coppice.engine.operator.window.frame.FrameRuns;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each row's frame, as one run of rows or, with an exclusion, up to three. */
final class FrameBounds {
  private final WindowPartitions rows;
  private final WindowFrame frame;
  private final Map<Boolean, RangeFrameEdge> edgesByValue = new HashMap<>();

  FrameBounds(WindowPartitions rows, WindowFrame frame) {
    this.rows = rows;
    this.frame = frame;
  }

  /** Whether the frame depends on which rows tie. */
  static boolean needsPeers(WindowFrame frame) {
    return frame.exclusion() == WindowFrame.Exclusion.GROUP
        || frame.exclusion() == WindowFrame.Exclusion.TIES
        || (frame.unit() != WindowFrame.Unit.ROWS
            && !(frame.start().isUnbounded() && frame.end().isUnbounded()));
  }

  /** The runs of the frames of a page's rows, in order. */
  List<FrameRuns> runs(int page) {
    int[] firsts = edges(frame.start(), false, page);
    int[] ends = edges(frame.end(), true, page);
    if (frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS) {
      return List.of(runs(firsts, ends));
    }
    int[] own = RowNumbers.range(rows.pages().startOf(page), firsts.length);
    int[] next = RowNumbers.range(own[0] + 1, own.length);
    boolean onlyRow = frame.exclusion() == WindowFrame.Exclusion.CURRENT_ROW;
    FrameRuns before = runs(firsts, least(ends, onlyRow ? own : rows.peers().starts(page)));
    FrameRuns after = runs(greatest(firsts, onlyRow ? next : rows.peers().ends(page)), ends);
    return frame.exclusion() == WindowFrame.Exclusion.TIES
        ? List.of(before, runs(greatest(firsts, own), least(ends, next)), after)
        : List.of(before, after);
  }

  private static FrameRuns runs(int[] firsts, int[] ends) {
    return new FrameRuns(firsts, greatest(firsts, ends));
  }

  private static int[] least(int[] some, int[] others) {
    int[] least = new int[some.length];
    for (int at = 0; at < least.length; at++) {
      least[at] = Math.min(some[at], others[at]);
    }
    return least;
  }

  private static int[] greatest(int[] some, int[] others) {
    int[] greatest = new int[some.length];
    for (int at = 0; at < greatest.length; at++) {
      greatest[at] = Math.max(some[at], others[at]);
    }
    return greatest;
  }

  private int[] edges(WindowFrame.Edge edge, boolean isEnd, int page) {
    RowGroups partitions = rows.partitions();
    if (edge.isUnbounded()) {
      return edge.side() == WindowFrame.Side.PRECEDING
          ? partitions.starts(page)
          : partitions.ends(page);
    }
    int past = isEnd ? 1 : 0;
    int first = rows.pages().startOf(page);
    Variable offset = edge.offset();
    if (offset == null && frame.unit() == WindowFrame.Unit.ROWS) {
      return RowNumbers.range(first + past, rows.pages().startOf(page + 1) - first);
    } else if (offset == null) {
      return isEnd ? rows.peers().ends(page) : rows.peers().starts(page);
    } else if (frame.unit() == WindowFrame.Unit.RANGE) {
      return edgesByValue
          .computeIfAbsent(isEnd, unused -> new RangeFrameEdge(rows, offset, edge.side(), isEnd))
          .of(page);
    }
    LongVector counts =
        WindowPartitions.counts(rows.column(offset, page), 0, "the offset of a window frame");
    if (counts.hasNull()) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT, "the offset of a window frame cannot be NULL");
    }
    long[] distances = counts.values();
    int sign = edge.side() == WindowFrame.Side.PRECEDING ? -1 : 1;
    int[] found = new int[counts.size()];
    if (frame.unit() == WindowFrame.Unit.ROWS) {
      int size = rows.pages().size();
      for (int at = 0; at < found.length; at++) {
        found[at] = (int) Math.max(0, Math.min(size, sign * distances[at] + first + at + past));
      }
    } else {
      int[] groups = rows.peers().numbers(page);
      RowMarks.Cursor starts = rows.peers().marks().new Cursor();
      for (int at = 0; at < found.length; at++) {
        found[at] = starts.nth(Math.max(0, sign * distances[at] + groups[at] + past));
      }
    }
    int[] starts = partitions.starts(page);
    int[] ends = partitions.ends(page);
    for (int at = 0; at < found.length; at++) {
      found[at] = Math.max(starts[at], Math.min(found[at], ends[at]));
    }
    return found;
  }
}
