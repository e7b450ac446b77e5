package dev.coppice.engine.expression;

import dev.coppice.planner.expression.Logical;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** AND or OR as a value, which may be unknown. A row that a term decides meets no later term. */
record LogicalEvaluator(Logical.Connective connective, List<LazyOperand<Evaluator>> terms)
    implements Evaluator {
  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    int size = batch.size();
    long decisive = connective == Logical.Connective.OR ? 1 : 0;
    boolean[] metUnknown = new boolean[size];
    int[] open = RowNumbers.range(0, size);
    int count = size;
    for (int term = 0; term < terms.size() && count > 0; term++) {
      LazyOperand<Evaluator> part = terms.get(term);
      LongVector outcome = (LongVector) part.compiled().evaluate(part.input(batch, open, count));
      count = keepUndecided(outcome, decisive, open, metUnknown);
    }
    long[] truths = new long[size];
    Arrays.fill(truths, decisive);
    boolean[] nulls = new boolean[size];
    boolean anyNull = false;
    for (int i = 0; i < count; i++) {
      int row = open[i];
      truths[row] = decisive ^ 1;
      nulls[row] = metUnknown[row];
      anyNull |= metUnknown[row];
    }
    return new LongVector(DataType.BOOLEAN, truths, size, anyNull ? nulls : null);
  }

  private static int keepUndecided(
      LongVector outcome, long decisive, int[] open, boolean[] metUnknown) {
    long[] truths = outcome.values();
    int kept = 0;
    for (int i = 0; i < outcome.size(); i++) {
      int row = open[i];
      boolean unknown = outcome.isNull(i);
      metUnknown[row] |= unknown;
      open[kept] = row;
      kept += unknown ? 1 : (int) (truths[i] ^ decisive);
    }
    return kept;
  }
}
