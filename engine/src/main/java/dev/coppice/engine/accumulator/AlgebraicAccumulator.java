package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.vector.Vector;
import java.util.List;

/**
 * An accumulator that needs only a count and one partial result of each group's values. A scan or a
 * fused loop can work those out for it.
 */
public interface AlgebraicAccumulator extends Accumulator {
  /** What is needed beside the count. */
  enum Partial {
    NONE,
    SUM,
    MIN,
    MAX
  }

  default Partial partial() {
    return Partial.SUM;
  }

  /** Takes in a partial result for each of some groups, and the number of its rows, at least 1. */
  default void addPartials(GroupIds groups, Vector partials, long[] counts) {
    add(groups, List.of(partials));
  }
}
