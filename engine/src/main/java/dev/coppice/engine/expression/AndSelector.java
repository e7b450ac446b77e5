package dev.coppice.engine.expression;

import dev.coppice.storage.core.vector.Batch;
import java.util.List;

/** AND as a filter: each term sees the rows that passed those before it. */
final class AndSelector implements Selector {
  private final List<LazyOperand<Selector>> terms;
  private int[] passed = new int[0];

  AndSelector(List<LazyOperand<Selector>> terms) {
    this.terms = terms;
  }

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
}
