package dev.coppice.engine.expression;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/**
 * A number or a truth that is computed from computed texts. Where those are too large for a whole
 * batch, it takes a few rows at a time.
 */
final class Sliced implements Evaluator {
  private static final int SHRINKAGE = 16;

  private final Evaluator body;
  private int mostRows = Integer.MAX_VALUE;

  Sliced(Evaluator body) {
    this.body = body;
  }

  @Override
  public DataType type() {
    return body.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    while (true) {
      try {
        return batch.size() <= mostRows ? body.evaluate(batch) : inSlices(batch);
      } catch (CoppiceException failure) {
        int tried = Math.min(mostRows, batch.size());
        if (tried <= 1 || !failure.isPast(Maximum.BATCH_TEXT_BYTES)) {
          throw failure;
        }
        mostRows = Math.max(1, tried / SHRINKAGE);
      }
    }
  }

  private Vector inSlices(Batch batch) {
    List<Vector> pieces = new ArrayList<>();
    for (int from = 0; from < batch.size(); from += mostRows) {
      pieces.add(body.evaluate(batch.slice(from, Math.min(mostRows, batch.size() - from))));
    }
    return Vectors.concat(type(), pieces);
  }
}
