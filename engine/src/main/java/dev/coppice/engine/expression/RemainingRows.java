package dev.coppice.engine.expression;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;

/** The rows of a batch that no condition of a CASE or an OR has matched yet. */
final class RemainingRows {
  private final Batch batch;
  private final int[] remaining;
  private final int[] matched;
  private int count;

  RemainingRows(Batch batch) {
    this.batch = batch;
    this.count = batch.size();
    this.remaining = RowNumbers.range(0, count);
    this.matched = new int[count];
  }

  int[] rows() {
    return remaining;
  }

  int count() {
    return count;
  }

  /** The rows that the last {@link #match} took, ascending. */
  int[] matched() {
    return matched;
  }

  /** Takes out the rows for which the condition is true, and returns how many they are. */
  int match(LazyOperand<Selector> condition) {
    int found =
        count == 0
            ? 0
            : condition.compiled().select(condition.input(batch, remaining, count), matched);
    if (found == 0) {
      return 0;
    }
    for (int i = 0; i < found; i++) {
      int index = matched[i];
      matched[i] = remaining[index];
      remaining[index] = -1;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = remaining[i];
      remaining[kept] = row;
      kept += ~row >>> 31;
    }
    count = kept;
    return found;
  }
}
