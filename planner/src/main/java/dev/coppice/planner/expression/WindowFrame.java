package dev.coppice.planner.expression;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of its partition that a window function sees from one row. */
public record WindowFrame(Unit unit, Edge start, Edge end, Exclusion exclusion) {
  /** The frame when none is written: up to the row's last peer, which without an order is all. */
  public static final WindowFrame DEFAULT =
      new WindowFrame(
          Unit.RANGE,
          new Edge(Side.PRECEDING, null),
          new Edge(Side.CURRENT_ROW, null),
          Exclusion.NO_OTHERS);

  /** Whether each row sees its whole partition, in a window that has an order or none. */
  public boolean isWholePartition(boolean isOrdered) {
    boolean allPeers = !isOrdered && unit != Unit.ROWS;
    return exclusion == Exclusion.NO_OTHERS
        && Stream.of(start, end)
            .allMatch(edge -> edge.isUnbounded() || (allPeers && edge.side() == Side.CURRENT_ROW));
  }

  /** Whether it depends on the values of the sort key, and not just on their order. */
  public boolean readsSortKey() {
    return unit == Unit.RANGE && (start.offset() != null || end.offset() != null);
  }

  /** What offsets count. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where an edge lies from the row. */
  public enum Side {
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING
  }

  /** What is taken out of the frame again. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /**
   * One end of a frame.
   *
   * @param offset null for UNBOUNDED and CURRENT ROW. For ROWS and GROUPS, a column of whole
   *     counts. For RANGE, a column with the edge itself: the one sort key, with the distance added
   *     or taken away.
   */
  public record Edge(Side side, @Nullable Variable offset) {
    public boolean isUnbounded() {
      return side != Side.CURRENT_ROW && offset == null;
    }
  }
}
