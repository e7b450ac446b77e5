package dev.coppice.engine.expression;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Computes a result that is no text through a {@link BatchSlicer}, and joins the slices. */
record SlicedEvaluator(DataType type, BatchSlicer slicer) implements Evaluator {
  SlicedEvaluator(Evaluator body) {
    this(body.type(), new BatchSlicer(List.of(body), /* returnsText= */ false));
  }

  @Override
  public Vector evaluate(Batch batch) {
    List<Vector> slices = new ArrayList<>();
    int done = 0;
    do {
      Batch slice = slicer.next(batch, done);
      slices.add(slice.column(0));
      done += slice.size();
    } while (done < batch.size());
    return Vectors.concat(type, slices);
  }
}
