package dev.coppice.engine.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;

/** Simple selectors. They avoid branches: each row is written, and counted only if it is kept. */
final class Selections {
  private Selections() {}

  static Selector whereTrue(Evaluator condition) {
    return (batch, rows) -> trueRows((LongVector) condition.evaluate(batch), rows);
  }

  /** AND as a filter: each term sees the rows that passed those before it. */
  static Selector allOf(List<LazyOperand<Selector>> terms) {
    return new Selector() {
      private int[] passed = new int[0];

      @Override
      public int select(Batch batch, int[] rows) {
        int count = batch.size();
        if (passed.length < count) {
          passed = new int[count];
        }
        for (int term = 0; term < terms.size() && count > 0; term++) {
          LazyOperand<Selector> part = terms.get(term);
          Batch input = part.input(batch, rows, count);
          if (count == batch.size()) {
            count = part.compiled().select(input, rows);
          } else {
            count = part.compiled().select(input, passed);
            for (int i = 0; i < count; i++) {
              rows[i] = rows[passed[i]];
            }
          }
        }
        return count;
      }
    };
  }

  /** OR as a filter: each term sees the rows that failed those before it. */
  static Selector anyOf(List<LazyOperand<Selector>> terms) {
    return (batch, rows) -> {
      RemainingRows remaining = new RemainingRows(batch);
      long[] truths = new long[batch.size()];
      for (LazyOperand<Selector> term : terms) {
        int count = remaining.match(term);
        int[] matched = remaining.matched();
        for (int i = 0; i < count; i++) {
          truths[matched[i]] = 1;
        }
      }
      return trueRows(new LongVector(DataType.BOOLEAN, truths, truths.length, null), rows);
    };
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
