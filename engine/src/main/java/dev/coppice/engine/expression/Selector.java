package dev.coppice.engine.expression;

import dev.coppice.storage.core.vector.Batch;

/** A compiled condition. It may remember things between batches, so each thread has its own. */
public interface Selector {
  /**
   * Finds the rows for which the condition is true.
   *
   * @param rows receives them, ascending; it has room for the whole batch
   * @return how many there are
   */
  int select(Batch batch, int[] rows);
}
