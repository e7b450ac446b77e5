package dev.coppice.engine.expression;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;

/** The rows of a batch that no condition of a CASE or an OR has claimed yet. */
final class RemainingRows {
  private final Batch batch;
  private final int[] open;
  private final int[] claimed;
  private int count;

  RemainingRows(Batch batch) {
    this.batch = batch;
    this.count = batch.size();
    this.open = RowNumbers.range(0, count);
    this.claimed = new int[count];
  }

  int[] rows() {
    return open;
  }

  int count() {
    return count;
  }

  /** The rows that the last {@link #claim} took, ascending. */
  int[] claimed() {
    return claimed;
  }

  /** Takes out the rows for which the condition is true, and returns how many they are. */
  int claim(LazyOperand<Selector> condition) {
    int found =
        count == 0 ? 0 : condition.compiled().select(condition.input(batch, open, count), claimed);
    if (found == 0) {
      return 0;
    }
    for (int i = 0; i < found; i++) {
      int index = claimed[i];
      claimed[i] = open[index];
      open[index] = -1;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = open[i];
      open[kept] = row;
      kept += ~row >>> 31;
    }
    count = kept;
    return found;
  }
}
