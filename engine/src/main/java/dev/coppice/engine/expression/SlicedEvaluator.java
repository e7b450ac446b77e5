package dev.coppice.engine.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;

/**
 * A number or a truth that is computed from computed texts. Where those are too large for a whole
 * batch, it takes a few rows at a time.
 */
final class SlicedEvaluator implements Evaluator {
  private final Evaluator body;
  private final BatchSlicer slicer = new BatchSlicer();

  SlicedEvaluator(Evaluator body) {
    this.body = body;
  }

  @Override
  public DataType type() {
    return body.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector first = slicer.next(batch, 0, body::evaluate);
    if (first.size() == batch.size()) {
      return first;
    }
    List<Vector> pieces = new ArrayList<>(List.of(first));
    for (int done = first.size(); done < batch.size(); ) {
      YieldPoint.pass();
      Vector piece = slicer.next(batch, done, body::evaluate);
      pieces.add(piece);
      done += piece.size();
    }
    return Vectors.concat(type(), pieces);
  }
}
