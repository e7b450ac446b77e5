package dev.coppice.engine.expression;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import java.util.function.Function;

/** Takes fewer rows at a time where their computed texts pass the limit. It is for one thread. */
public final class BatchSlicer {
  private static final int SHRINKAGE = 16;

  private int mostRows = Integer.MAX_VALUE;

  /** For a caller that knows better how many rows to try next. */
  public void limitTo(long rows) {
    mostRows = (int) Math.max(1, Math.min(Integer.MAX_VALUE, rows));
  }

  /** Computes something for as many of a batch's rows as fit, from the given one on. */
  public <T> T next(Batch batch, int from, Function<Batch, T> compute) {
    while (true) {
      int count = Math.min(mostRows, batch.size() - from);
      try {
        return compute.apply(count == batch.size() ? batch : batch.slice(from, count));
      } catch (CoppiceException failure) {
        if (count <= 1 || !failure.isPast(ProductLimit.BATCH_TEXT_BYTES)) {
          throw failure;
        }
        limitTo(count / SHRINKAGE);
      }
    }
  }
}
