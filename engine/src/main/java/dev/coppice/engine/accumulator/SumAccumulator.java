package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.vector.SumVector;
import java.util.List;

/** The accumulator of SUM, COUNT or AVG, which can take rows that a scan has already added up. */
public interface SumAccumulator extends Accumulator {
  /** Takes in such rows. There is just one group. */
  default void addSum(SumVector rows) {
    add(new GroupIds(new int[1], 1), List.of(rows.sum()));
  }
}
