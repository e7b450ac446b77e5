package dev.coppice.engine.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import java.util.List;

/** OR as a filter: each term sees the rows that failed those before it. */
record OrSelector(List<LazyOperand<Selector>> terms) implements Selector {
  @Override
  public int select(Batch batch, int[] rows) {
    RemainingRows remaining = new RemainingRows(batch);
    long[] truths = new long[batch.size()];
    for (LazyOperand<Selector> term : terms) {
      int count = remaining.match(term);
      int[] matched = remaining.matched();
      for (int i = 0; i < count; i++) {
        truths[matched[i]] = 1;
      }
    }
    return Selections.trueRows(new LongVector(DataType.BOOLEAN, truths, truths.length, null), rows);
  }
}
