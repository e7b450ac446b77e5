package dev.coppice.engine.expression;

import dev.coppice.storage.core.vector.Batch;
import java.util.function.Function;

/**
 * A term of AND or OR, or a condition or result of CASE. It sees only the rows that reach it, so it
 * is compiled over just the columns that it reads, and no others are gathered.
 */
final class LazyOperand<T> {
  private final T compiled;
  private final int[] positions;

  LazyOperand(T compiled, int[] positions) {
    this.compiled = compiled;
    this.positions = positions;
  }

  T compiled() {
    return compiled;
  }

  <U> LazyOperand<U> map(Function<T, U> change) {
    return new LazyOperand<>(change.apply(compiled), positions);
  }

  /** Its columns at the given rows, which ascend; if those are all, the list is not read. */
  Batch input(Batch batch, int[] rows, int count) {
    Batch columns = batch.select(positions);
    return count == batch.size() ? columns : columns.take(rows, count);
  }
}
