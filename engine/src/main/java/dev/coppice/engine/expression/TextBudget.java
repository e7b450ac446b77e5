package dev.coppice.engine.expression;

import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps count of the computed texts that a thread holds while it computes more. Each is within the
 * limit for a batch, but a call or a select list may have any number of them.
 */
final class TextBudget {
  /** Less is not worth counting, though there be thousands of columns. */
  private static final int LEAST_BYTES = 1 << 15;

  private static final ThreadLocal<long[]> HELD = ThreadLocal.withInitial(() -> new long[1]);

  private TextBudget() {}

  /** What a result holds of text that its input did not. */
  static long computedBytes(Vector result, Batch input) {
    if (!(result instanceof TextVector text)
        || text.compressed() != null
        || text.entries().byteCount() < LEAST_BYTES
        || input.columns().contains(result)) {
      return 0;
    }
    long bytes = Math.min(text.bytes(), text.entries().byteCount());
    return Math.max(0, bytes - TextOutput.roomBeyondBatch(text.size()));
  }

  /** The values of several expressions for one batch. */
  static List<Vector> evaluateAll(List<Evaluator> evaluators, Batch batch) {
    List<Vector> vectors = new ArrayList<>(evaluators.size());
    long added = 0;
    try {
      for (Evaluator evaluator : evaluators) {
        Vector vector = evaluator.evaluate(batch);
        vectors.add(vector);
        long bytes = computedBytes(vector, batch);
        if (bytes > 0) {
          added += bytes;
          ProductLimit.BATCH_TEXT_BYTES.check(HELD.get()[0] += bytes);
        }
      }
      return vectors;
    } finally {
      if (added > 0) {
        HELD.get()[0] -= added;
      }
    }
  }
}
