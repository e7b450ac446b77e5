package dev.coppice.engine.expression;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;

/**
 * Builds row lists without branching: every row is written, and the count moves past those kept.
 */
final class Selections {
  private Selections() {}

  static Selector whereTrue(Evaluator condition) {
    return (batch, rows) -> trueRows((LongVector) condition.evaluate(batch), rows);
  }

  static int all(Batch batch, int[] rows) {
    for (int row = 0; row < batch.size(); row++) {
      rows[row] = row;
    }
    return batch.size();
  }

  static int trueRows(LongVector condition, int[] rows) {
    long[] truths = condition.values();
    int count = 0;
    for (int row = 0; row < condition.size(); row++) {
      rows[count] = row;
      count += (int) truths[row] & 1;
    }
    return dropNulls(condition, rows, count);
  }

  static int dropNulls(Vector values, int[] rows, int count) {
    boolean[] nulls = values.nulls();
    if (nulls == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }
}
